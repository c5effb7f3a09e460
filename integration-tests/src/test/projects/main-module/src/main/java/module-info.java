module shop {
  requires dev.interlock.core;
  requires dev.interlock.watchdog;
}
