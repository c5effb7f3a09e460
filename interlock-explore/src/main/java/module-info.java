/** Runs asynchronous code under every order of its tasks. */
module dev.interlock.explore {
  requires transitive dev.interlock.core;
  requires java.management;
  requires static org.jspecify;

  exports dev.interlock.explore;
}
