package points;

import dev.interlock.annotation.*;
import dev.interlock.finding.Kind;
import dev.interlock.lock.*;
import dev.interlock.loop.*;
import dev.interlock.point.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

class Sites {
  static final String NAME = "points::sites::" + "before_read";
  static final YieldPoint READ = YieldPoint.of(NAME);
  static final Failpoint READ_FAILS = Failpoint.of(NAME);
  static final YieldPoint VAGUE = YieldPoint.of("points::sites::during_read"); // <- point-name
  static final Failpoint SHORT = Failpoint.of("read"); // <- point-name
  static final YieldPoint FIRST = YieldPoint.of("points::sites::after_write"); // <- point-name
  static final YieldPoint SECOND = YieldPoint.of("points::sites::after_write");
  static final YieldPoint LONELY = YieldPoint.of("points::sites::after_close");
  final YieldPoint perObject = YieldPoint.of("points::sites::after_open");

  Sites() {}
  Sites(int other) {}

  static YieldPoint computed(String part) { return YieldPoint.of("points::" + part + "::before_x"); } // <- point-name
}

class SitesTest {
  void right() { Gate.arm(Sites.NAME); Failpoint.configure(Sites.NAME, "return"); new Sites().perObject.arm(); }
  void byDeclaringItAgain() { YieldPoint.of(Sites.NAME).arm(); }
  void mistyped() { Gate.arm("points::sites::before_raed"); } // <- point-name
  void ofTheOtherKind() { Failpoint.configure("points::sites::after_close", "off"); } // <- point-name
  void computed(String name) { Gate.arm(name); }
  void injected() {
    Inject.yieldPoint(Sites.class, "computed@exit").arm();
    Inject.failpoint(Sites.class, "computed@call:of");
    Failpoint.configure("points.Sites::computed::before_call_of", "off");
    Gate.arm("points.Sites::computed::before_call_of"); // <- point-name
  }
  void malformedTarget() { Inject.yieldPoint(Sites.class, "@@"); }
}
