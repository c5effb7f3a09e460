package jdk;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

class Monitors {
  static final Object A = new Object();
  static final Object B = new Object();
  static int n;

  void ab() { synchronized (A) { b(); } } // <- deadlock
  void b() { synchronized (B) { n++; } }
  void ba() { synchronized (B) { synchronized (A) { n++; } } }
}

class Ring {
  static final Object A = new Object();
  static final Object B = new Object();
  static final Lock C = new ReentrantLock();

  void ab() { synchronized (A) { synchronized (B) {} } } // <- deadlock
  void bc() { synchronized (B) { C.lock(); C.unlock(); } }
  void ca() { C.lock(); try { synchronized (A) {} } finally { C.unlock(); } }
}

class Source {
  Runnable listener;
  synchronized void set() { listener.run(); } // <- deadlock
  synchronized void get() {}
}

class View {
  synchronized void invalidate() {}
  synchronized void paint(Source source) { source.get(); }
  void watch(Source source) { source.listener = this::invalidate; }
}

class ReadersAndWriters {
  final ReadWriteLock live = new ReentrantReadWriteLock();
  final Lock readLive = live.readLock();
  final ReadWriteLock spare = new ReentrantReadWriteLock();

  void save() {
    readLive.lock(); // <- deadlock
    try { spare.writeLock().lock(); spare.writeLock().unlock(); } finally { readLive.unlock(); }
  }
  void restore() {
    spare.readLock().lock();
    try { live.writeLock().lock(); live.writeLock().unlock(); } finally { spare.readLock().unlock(); }
  }
}

class Bins {
  final Map<String, String> tags = new ConcurrentHashMap<>();
  final Object lock = new Object();

  String tag(String key) { return tags.computeIfAbsent(key, k -> { synchronized (lock) { return k; } }); } // <- deadlock
  void reset() { synchronized (lock) { tags.clear(); } }
}

class Gated {
  static final Object GATE = new Object();
  static final Object A = new Object();
  static final Object B = new Object();

  void left() { synchronized (GATE) { synchronized (A) { synchronized (B) {} } } }
  void right() { synchronized (GATE) { reversed(); } }
  private void reversed() { synchronized (B) { synchronized (A) {} } }
}

class Reentrant {
  final Object a = new Object();
  final Object b = new Object();

  void outer() { synchronized (a) { inner(); } }
  private void inner() { synchronized (b) { synchronized (a) {} } }
}

class BacksOff {
  static final Lock A = new ReentrantLock();
  static final Lock B = new ReentrantLock();

  void ab() { A.lock(); try { B.lock(); B.unlock(); } finally { A.unlock(); } }
  void ba() { B.lock(); try { if (A.tryLock()) A.unlock(); } finally { B.unlock(); } }
}

class OnlyReaders {
  static final ReadWriteLock A = new ReentrantReadWriteLock();
  static final ReadWriteLock B = new ReentrantReadWriteLock();

  void ab() { A.readLock().lock(); B.readLock().lock(); B.readLock().unlock(); A.readLock().unlock(); }
  void ba() { B.readLock().lock(); A.readLock().lock(); A.readLock().unlock(); B.readLock().unlock(); }
}

class NotNested {
  static final Object A = new Object();
  static final Object B = new Object();
  Executor pool;

  void ab() { synchronized (A) { synchronized (B) {} } }
  void oneAfterTheOther() { synchronized (B) {} synchronized (A) {} }
  void later() { synchronized (B) { pool.execute(() -> { synchronized (A) {} }); } }
}

class Dispatcher {
  static final Object A = new Object();
  static final Object B = new Object();
  Executor pool;

  void ab() { synchronized (A) { synchronized (B) {} } }
  void event() { synchronized (B) { process(true); } }
  void process(boolean later) { if (later) pool.execute(this::work); else work(); }
  void work() { synchronized (A) {} }
}

record Account(Object ledger, int id) {
  static final Object AUDIT = new Object();
  sealed interface Move permits Credit {}
  record Credit(Account to) implements Move {}

  synchronized void credit() { synchronized (AUDIT) { toString(); } } // <- deadlock
  void transfer() { credit(); }
  static void audit(Move move) { if (move instanceof Credit credit) synchronized (AUDIT) { credit.to().credit(); } }
}

class Pages {
  Engine engine;
  boolean readOnly;
  synchronized void checkpoint() { if (readOnly) return; engine.checkPowerOff(); }
  synchronized void add() {}
}

class Engine {
  int countdown;
  void checkPowerOff() {
    if (countdown == 0) return;
    if (countdown-- > 1) return;
    if (countdown != -1) synchronized (this) { countdown = -1; }
  }
  synchronized void create(Pages pages) { if (countdown == 0) pages.add(); }
}

class Registry {
  synchronized void add() {}
  synchronized void create() { new Member().reset(); }
}

class Member {
  synchronized void reset() {}
  synchronized void join(Registry registry) { registry.add(); }
}

class Buffer { synchronized void put() {} }

class TwoBuffers {
  private final Buffer in = new Buffer();
  private final Buffer out = new Buffer();
  private final Object lock = new Object();

  void drain() { synchronized (in) { synchronized (lock) {} } }
  void fill() { synchronized (lock) { out.put(); } }
}

class Opening {
  private final Session session;

  Opening(Session session) { this.session = session; open(); }
  private synchronized void open() { session.start(); }
  synchronized void stop() {}
}

class Session {
  synchronized void start() {}
  synchronized void end(Opening opening) { opening.stop(); }
}

class Alpha { static final int VALUE = Beta.VALUE + 1; } // <- deadlock
class Beta { static final int VALUE = Alpha.VALUE + 1; }

class Shape { static final Shape UNIT = Square.unit(); } // <- deadlock
class Square extends Shape { static Square unit() { return new Square(); } }

class Sealed {
  static final Sealed EMPTY = new Empty();
  private static final class Empty extends Sealed {}
  static Sealed another() { return new Empty(); }
}

enum Operation { PLUS { int apply() { return 1; } }; abstract int apply(); }

class Holder { static final Lazy ONLY = new Lazy(); }
class Lazy { static Lazy get() { return Holder.ONLY; } }

class Codecs { static final Object ALL = List.of(Ints.CODEC, Longs.CODEC); static Object kind() { return ""; } } // <- deadlock
class Ints { static final Object CODEC = Codecs.kind(); }
class Longs { static final Object CODEC = Codecs.kind(); }

class Users {
  Object codecs() { return Codecs.ALL; }
  Object ints() { return Ints.CODEC; }
  Object longs() { return Longs.CODEC; }
  int alpha() { return Alpha.VALUE; }
  int beta() { return Beta.VALUE; }
  Object shape() { return Shape.UNIT; }
  Object square() { return Square.unit(); }
  Object others() { return List.of(Sealed.another(), Operation.PLUS, Lazy.get()); }
}
