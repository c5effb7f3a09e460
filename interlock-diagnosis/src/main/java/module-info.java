/** Snapshots, the wait graph and the views of a finding. */
@SuppressWarnings("requires-automatic") // Those libraries fix their names in their manifests.
module dev.interlock.diagnosis {
  requires transitive dev.interlock.core;
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.jr.ob;
  requires gg.jte.runtime;
  requires jdk.management;
  requires jdk.unsupported; // Used by reflection, and nothing else would resolve it.
  requires static java.instrument;
  requires static jdk.attach;
  requires static org.jspecify;
  requires static unbescape;

  exports dev.interlock.diagnosis.report;

  // Not API. These are for Interlock's other jars, and name no module because a test runner puts
  // those on the class path.
  exports dev.interlock.diagnosis.internal;
  exports dev.interlock.diagnosis.internal.baseline;
  exports dev.interlock.diagnosis.internal.jdk;
  exports dev.interlock.diagnosis.internal.snapshot;
  exports dev.interlock.diagnosis.internal.track;
  exports dev.interlock.diagnosis.report.internal;
}
