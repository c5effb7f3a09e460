/** Runs asynchronous code under every order of its tasks. */
module dev.interlock.explore {
  requires transitive dev.interlock.core;
  requires java.management;
  requires jdk.unsupported; // Used by reflection, and nothing else would resolve it.
  requires static org.jspecify;

  exports dev.interlock.explore;

  // Not API. This is for interlock-junit, which a test runner may put on the class path.
  exports dev.interlock.explore.internal.run;
}
