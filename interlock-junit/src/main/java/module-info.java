/** The JUnit extensions. */
module dev.interlock.junit {
  requires transitive dev.interlock.core;
  requires transitive dev.interlock.explore;
  requires transitive org.junit.jupiter.api;
  requires dev.interlock.diagnosis;
  requires org.junit.platform.launcher;
  requires static org.jspecify;

  exports dev.interlock.junit;

  opens dev.interlock.junit.internal to
      org.junit.platform.commons;

  provides org.junit.platform.launcher.LauncherSessionListener with
      dev.interlock.junit.internal.PointsOn;
}
