package reentry;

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

class Store {
  final Mutex<int[]> conn = Mutex.of("conn", new int[1]);
  final RwLock<int[]> index = RwLock.of("index", new int[1]);
  final Mutex<int[]> nested = Mutex.of("nested", new int[1], LockOption.REENTRANT);
  final RwLock<int[]> both = RwLock.of("both", new int[1], LockOption.BRIEF, LockOption.REENTRANT);
  final Observer observer = new Counter(this);

  int size() { return conn.with(c -> c[0]); }
  static int size(int[] rows) { return rows[0]; }

  void helper() { try (Guard<int[]> g = conn.lock()) { size(); } } // <- reentry
  void upgrade() { index.runRead(i -> index.runWrite(w -> {})); } // <- reentry
  void readTwice() { index.runRead(i -> index.runRead(w -> {})); } // <- reentry
  void callBack() { conn.run(c -> observer.changed()); } // <- reentry
  void upgradeThoughReentrant() { both.runRead(i -> both.runWrite(w -> {})); } // <- reentry
  void recurse(int depth) {
    try (Guard<int[]> g = index.write()) { if (depth > 0) recurse(depth - 1); } // <- reentry
  }

  void count(boolean locked) { if (!locked) size(); }
  void relay(boolean locked) { count(locked); }
  void saysItIsNotLocked() { conn.run(c -> relay(false)); } // <- reentry
  void saysItIsLocked() { conn.run(c -> { count(true); relay(true); }); }
  void eitherWay(boolean first) { if (first) size(); else size(); }
  void hasNoChoice() { conn.run(c -> eitherWay(true)); } // <- reentry
  void reassigns(boolean locked) { if (observer != null) locked = false; if (!locked) size(); }
  void isOverruled() { conn.run(c -> reassigns(true)); } // <- reentry
  void passesTheValue() { try (Guard<int[]> g = conn.lock()) { size(g.get()); } }
  void declaredReentrant() { nested.run(a -> nested.run(b -> {})); }
  void readsUnderItsWrite() { both.runWrite(w -> both.runRead(r -> both.runWrite(again -> {}))); }
  void inALoop() { for (int i = 0; i < 3; i++) { try (Guard<int[]> g = conn.lock()) { g.get()[0]++; } } }
  void readThenWrite() {
    try (Guard<int[]> g = index.read()) { if (g.get()[0] > 0) return; }
    index.runWrite(i -> i[0]++);
  }
  void eitherSide(boolean exclusive) {
    try (Guard<int[]> g = exclusive ? index.write() : index.read()) { size(g.get()); }
  }
}

interface Observer { void changed(); }

class Counter implements Observer {
  private final Store store;
  Counter(Store store) { this.store = store; }
  public void changed() { store.size(); }
}

class Account {
  final Mutex<int[]> balance = Mutex.of("account", new int[1]);
  Account parent;
  final List<Account> children = new ArrayList<>();

  void add() { balance.run(b -> b[0]++); }
  void pay(Account other) { balance.run(b -> other.add()); }
  void payParent() { balance.run(b -> parent.add()); }
  void payChildren() { balance.run(b -> children.forEach(Account::add)); }
  void payNew() { balance.run(b -> new Account().add()); }
  void paySelf() { pay(this); } // <- reentry
  static void safely(Account a, Account b) { Mutex.withBoth(a.balance, b.balance, (x, y) -> x[0] + y[0]); }
}

class Replicas {
  final Account primary;
  final Account replica;
  final Mutex<int[]>[] stripes;

  @SuppressWarnings("unchecked")
  Replicas(Account primary, Account replica) {
    this.primary = primary;
    this.replica = replica;
    stripes = new Mutex[4];
    for (int i = 0; i < 4; i++) stripes[i] = Mutex.of("stripe", new int[1]);
  }
  void copy() { primary.balance.run(b -> replica.add()); }
  void twoStripes() { stripes[0].run(a -> stripes[1].run(b -> {})); }
}

class Keyed {
  final Map<Integer, Mutex<int[]>> locks = new ConcurrentHashMap<>();

  Mutex<int[]> lockFor(int id) { return locks.computeIfAbsent(id, k -> Mutex.of("keyed", new int[1])); }
  Guard<int[]> guardFor(int id) { return lockFor(id).lock(); }
  Account fresh() { return new Account(); }

  void twoKeys() { lockFor(1).run(a -> lockFor(2).run(b -> {})); }
  void twoGuards() { try (Guard<int[]> a = guardFor(1); Guard<int[]> b = guardFor(2)) {} }
  void twoNewObjects() { fresh().balance.run(a -> fresh().add()); }
  void aLockForEachLevel(int depth) {
    try (Guard<int[]> g = Mutex.of("level", new int[1]).lock()) { if (depth > 0) aLockForEachLevel(depth - 1); }
  }
  void oneLocal() {
    Mutex<int[]> local = Mutex.of("local", new int[1]);
    try (Guard<int[]> g = local.lock()) { local.run(again -> {}); } // <- reentry
  }
}

class ThroughAnotherLock {
  static final Mutex<int[]> OUTER = Mutex.of("outer", new int[1]);
  static final Mutex<int[]> INNER = Mutex.of("inner", new int[1]);

  void first() { OUTER.run(o -> second()); } // <- reentry
  void second() { INNER.run(i -> OUTER.run(o -> {})); }
}
