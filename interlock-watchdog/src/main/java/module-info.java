/** Finds hangs from inside a process, and keeps the evidence. */
@SuppressWarnings("requires-automatic") // Those libraries fix their names in their manifests.
module dev.interlock.watchdog {
  requires transitive dev.interlock.core;
  requires transitive dev.interlock.diagnosis;
  requires dev.interlock.metrics;
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.jr.ob;
  requires io.prometheus.metrics.model;
  requires io.prometheus.writer.text;
  requires jdk.httpserver;
  requires jdk.management;
  requires static org.jspecify;

  exports dev.interlock.watchdog;
}
