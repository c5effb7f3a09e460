/** Lock metrics for the Prometheus client or Micrometer, whichever the application has. */
@SuppressWarnings("requires-automatic") // Those libraries fix their names in their manifests.
module dev.interlock.metrics {
  requires dev.interlock.core;
  requires static io.prometheus.metrics.model;
  requires static micrometer.core;
  requires static micrometer.registry.prometheus;
  requires static org.jspecify;

  exports dev.interlock.metrics;

  // Not API. These are for Interlock's other jars, and name no module because a test runner puts
  // those on the class path.
  exports dev.interlock.metrics.internal;
}
