package order;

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

class Locks {
  static final LockOrder ORDER = LockOrder.of("control > engine > conn > vec / graph > hlc");
  final Mutex<int[]> control = ORDER.mutex("control", new int[1]);
  final RwLock<int[]> engine = ORDER.rwLock("engine", new int[1]);
  final Mutex<int[]> conn = ORDER.mutex("conn", new int[1]);

  Guard<int[]> control() { return control.lock(); }
  Guard<int[]> controlAgain() { return control(); }
  Guard<int[]> conn() { return conn.lock(); }
  Mutex<int[]> connLock() { return conn; }
  void touchControl() { control.run(c -> c[0]++); }
  void underConn(Runnable task) { try (Guard<int[]> g = conn.lock()) { task.run(); } }
  <T> T askUnderConn(Supplier<T> task) { return conn.with(c -> task.get()); }
}

class Faulty extends Locks {
  void direct() {
    try (Guard<int[]> e = engine.read(); Guard<int[]> c = control.lock()) {} // <- order-violation
  }
  void throughAHelper() {
    try (Guard<int[]> g = conn.lock()) { touchControl(); } // <- order-violation
  }
  void throughAccessors() {
    try (Guard<int[]> g = conn(); Guard<int[]> c = controlAgain()) {} // <- order-violation
  }
  void throughAGetter() {
    connLock().run(c -> engine.runWrite(e -> e[0]++)); // <- order-violation
  }
  void throughAFunctionParameter() {
    underConn(() -> engine.runRead(e -> {})); // <- order-violation
  }
  void throughACapturedFunction() {
    askUnderConn(() -> control.with(c -> c[0])); // <- order-violation
  }
  void throughAnAnonymousClass() {
    underConn(new Runnable() { public void run() { control.run(c -> {}); } }); // <- order-violation
  }
  void throughForEach(List<String> keys) {
    conn.run(c -> keys.forEach(key -> touchControl())); // <- order-violation
  }
  void throughAStream(List<String> keys) {
    conn.run(c -> keys.stream().map(key -> control.with(k -> k[0])).toList()); // <- order-violation
  }
  void withATimeout() throws Exception {
    try (Guard<int[]> g = conn.lock();
        Guard<int[]> c = control.tryLock(Duration.ofSeconds(1)).orElseThrow()) {} // <- order-violation
  }
  void underAnAttempt() {
    Optional<Guard<int[]>> maybe = conn.tryLock();
    if (maybe.isPresent()) {
      try (Guard<int[]> g = maybe.get()) { touchControl(); } // <- order-violation
    }
  }
  void insideIfPresent() {
    conn.tryLock().ifPresent(g -> { try (g) { touchControl(); } }); // <- order-violation
  }
  void afterTheCloseInsideIfPresent() { conn.tryLock().ifPresent(g -> { try (g) { g.get()[0]++; } touchControl(); }); }
  void whenTheAttemptFails() { conn.tryLock().ifPresentOrElse(g -> { try (g) { g.get()[0]++; } }, () -> touchControl()); }
  void throughTheLockView() {
    Lock view = conn.asLock();
    view.lock();
    try { touchControl(); } finally { view.unlock(); } // <- order-violation
  }
  void asParameters() { nest(conn, control); } // <- order-violation
  void asParametersInOrder() { nest(control, conn); }
  static void nest(Mutex<int[]> outer, Mutex<int[]> inner) {
    try (Guard<int[]> a = outer.lock(); Guard<int[]> b = inner.lock()) {}
  }
}

class Correct extends Locks {
  ExecutorService pool;

  void inOrder() {
    try (Guard<int[]> c = control(); Guard<int[]> e = engine.write(); Guard<int[]> g = conn()) {}
  }
  void oneAfterTheOther() {
    try (Guard<int[]> g = conn.lock()) { g.get()[0]++; }
    touchControl();
  }
  void closedEarly() {
    Guard<int[]> g = conn.lock();
    try { g.get()[0]++; } finally { g.close(); }
    touchControl();
  }
  void closedByAHelper() {
    finish(conn.lock());
    touchControl();
  }
  void finish(Guard<int[]> guard) { guard.close(); }
  void handedToAnExecutor() {
    conn.run(c -> {
      pool.execute(this::touchControl);
      pool.submit(() -> touchControl());
      CompletableFuture.runAsync(this::touchControl);
      new Thread(this::touchControl).start();
      later(this::touchControl);
    });
  }
  void later(Runnable task) { pool.execute(task); }
  void madeUnderTheLockAndRunAfter() {
    Runnable task;
    try (Guard<int[]> g = conn.lock()) { task = this::touchControl; }
    task.run();
  }
  void onlyTries() {
    try (Guard<int[]> g = conn.lock()) { control.tryLock().ifPresent(Guard::close); }
  }
  void closesItsAttempt() {
    Optional<Guard<int[]>> maybe = conn.tryLock();
    maybe.orElseThrow().get()[0]++;
    maybe.ifPresent(Guard::close);
    touchControl();
  }
  void givesAHarmlessFunction() { underConn(() -> {}); }
  void inTheCatchBlock() {
    try (Guard<int[]> g = conn.lock()) { pool.shutdown(); } catch (RuntimeException e) { touchControl(); }
  }
  @SuppressInterlock(value = Kind.ORDER_VIOLATION, reason = "only at start-up")
  void suppressed() { conn.run(c -> touchControl()); }
  @SuppressInterlock(value = Kind.ORDER_VIOLATION, reason = " ")
  void suppressedWithoutAReason() { conn.run(c -> touchControl()); } // <- order-violation
  @SuppressInterlock(value = Kind.REENTRY, reason = "another kind")
  void suppressedForAnotherKind() { conn.run(c -> touchControl()); } // <- order-violation
}

interface Audit { void record(); }
class QuietAudit implements Audit { public void record() {} }
class LockingAudit extends Locks implements Audit { public void record() { touchControl(); } }

class Interfaces extends Locks {
  final Audit quiet = new QuietAudit();
  final List<Runnable> listeners = new ArrayList<>();
  Audit any;

  void knownToBeQuiet() { conn.run(c -> quiet.record()); }
  void anyImplementation() { conn.run(c -> any.record()); } // <- order-violation
  void given(Audit audit) { conn.run(c -> audit.record()); } // <- order-violation
  private void givenOnlyQuiet(Audit audit) { conn.run(c -> audit.record()); }
  void givesQuiet() { givenOnlyQuiet(new QuietAudit()); }
  void listen() { listeners.add(this::touchControl); }
  void fire() {
    try (Guard<int[]> g = conn.lock()) {
      for (Runnable listener : listeners) listener.run(); // <- order-violation
    }
  }
}

class Injected {
  private final Mutex<int[]> first;
  private final Mutex<int[]> second;

  Injected(LockOrder order, Mutex<int[]> first) {
    this.first = first;
    second = make(order, "second");
  }
  static Mutex<int[]> make(LockOrder order, String name) { return order.mutex(name, new int[1]); }
  static Injected create() {
    LockOrder order = LockOrder.of("first > second");
    return new Injected(order, make(order, "first"));
  }
  void backwards() { second.run(s -> first.run(f -> {})); } // <- order-violation
}

class Tenants extends Locks {
  static class Engine { int notes; }

  final Map<String, Mutex<int[]>> clocks = new ConcurrentHashMap<>();
  final Mutex<Map<String, RwLock<Engine>>> pool = Mutex.of("pool", new HashMap<>());

  Mutex<int[]> clock(String key) { return clocks.computeIfAbsent(key, k -> ORDER.mutex("hlc", new int[1])); }
  RwLock<Engine> engine(String key) {
    return pool.with(all -> all.computeIfAbsent(key, k -> ORDER.rwLock("engine", new Engine())));
  }
  void madeByTheMap() { clock("a").run(c -> touchControl()); } // <- order-violation
  void foundInTheMap() { clocks.get("a").run(c -> touchControl()); } // <- order-violation
  void knownByItsValue() { engine("a").runWrite(e -> touchControl()); } // <- order-violation
  void knownByItsGuard() {
    try (Guard<Engine> g = engine("a").write()) { g.get().notes++; touchControl(); } // <- order-violation
  }
}

class Peers {
  final Mutex<int[]> vec = Locks.ORDER.mutex("vec", new int[1]);
  final Mutex<int[]> graph = Locks.ORDER.mutex("graph", new int[1]);

  void oneWay() { vec.run(v -> graph.run(g -> {})); } // <- order-violation
  void theOtherWay() { graph.run(g -> vec.run(v -> {})); }
}

class Ring {
  static final Mutex<int[]> A = Mutex.of("a", new int[1]);
  static final Mutex<int[]> B = Mutex.of("b", new int[1]);
  static final Mutex<int[]> C = Mutex.of("c", new int[1]);

  void ab() { A.run(a -> B.run(b -> {})); } // <- order-violation
  void bc() { B.run(b -> C.run(c -> {})); }
  void ca() { C.run(c -> A.run(a -> {})); }
}

class Locals {
  public static void main(String[] arguments) {
    Mutex<int[]> x = Mutex.of("x", new int[1]);
    Mutex<int[]> y = Mutex.of("y", new int[1]);
    new Thread(() -> x.run(a -> y.run(b -> {}))).start(); // <- order-violation
    new Thread(() -> y.run(a -> x.run(b -> {}))).start();
  }
}

class Workers {
  static final Mutex<int[]> LEFT = Mutex.of("left", new int[1]);
  static final Mutex<int[]> RIGHT = Mutex.of("right", new int[1]);

  static void start(Mutex<int[]> first, Mutex<int[]> second) {
    new Thread(() -> { try (Guard<int[]> a = first.lock(); Guard<int[]> b = second.lock()) {} }).start();
  }
  void startBoth() { start(LEFT, RIGHT); start(RIGHT, LEFT); } // <- order-violation
}

class OnlyReaders {
  static final RwLock<int[]> P = RwLock.of("p", new int[1]);
  static final RwLock<int[]> Q = RwLock.of("q", new int[1]);

  void pq() { P.runRead(p -> Q.runRead(q -> {})); }
  void qp() { Q.runRead(q -> P.runRead(p -> {})); }
}
