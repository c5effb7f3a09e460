/** Yield points, failpoints, checked locks and findings. */
module dev.interlock.core {
  requires jdk.unsupported; // For the size of a memory page.
  requires static org.jspecify;

  exports dev.interlock.annotation;
  exports dev.interlock.finding;
  exports dev.interlock.lock;
  exports dev.interlock.loop;
  exports dev.interlock.point;

  // Not API. These are for Interlock's other jars, and name no module because a test runner puts
  // those on the class path.
  exports dev.interlock.internal;
  exports dev.interlock.internal.finding;
  exports dev.interlock.internal.lock;
  exports dev.interlock.internal.point;
}
