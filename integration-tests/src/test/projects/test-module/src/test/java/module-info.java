open module shop {
  requires dev.interlock.junit;
  requires dev.interlock.watchdog;
}
