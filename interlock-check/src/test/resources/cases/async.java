package async;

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

class Service {
  static final YieldPoint POINT = YieldPoint.of("async::service::after_write");
  static final Failpoint FAIL = Failpoint.of("async::service::after_write");
  final Mutex<List<String>> rows = Mutex.of("rows", new ArrayList<>());
  ExecutorService pool;

  void point() { try (Guard<List<String>> g = rows.lock()) { POINT.pass(pool); } } // <- held-across-async
  void pointInAHelper() { rows.run(r -> pause()); } // <- held-across-async
  void pause() { POINT.block(); }
  void join(CompletableFuture<String> f) { rows.run(r -> r.add(f.join())); } // <- held-across-async
  void get() throws Exception {
    try (Guard<List<String>> g = rows.lock()) { pool.submit(() -> 1).get(); } // <- held-across-async
  }
  void joinAll(List<CompletableFuture<String>> all) {
    rows.run(r -> all.forEach(CompletableFuture::join)); // <- held-across-async
  }
  void joinAThread(Thread t) throws Exception {
    try (Guard<List<String>> g = rows.lock()) { t.join(); } // <- held-across-async
  }
  void captured(CompletableFuture<String> f) {
    try (Guard<List<String>> g = rows.lock()) { f.thenAccept(s -> g.get().add(s)); } // <- held-across-async
  }
  void closedByTheContinuation(CompletableFuture<String> f) {
    Guard<List<String>> g = rows.lock();
    f.whenComplete((s, e) -> g.close()); // <- held-across-async
  }
  void capturedByAnAnonymousTask() {
    try (Guard<List<String>> g = rows.lock()) {
      pool.execute(new Runnable() { public void run() { g.get().clear(); } }); // <- held-across-async
    }
  }
  void capturedThroughAHelper() {
    try (Guard<List<String>> g = rows.lock()) { later(() -> g.get().clear()); } // <- held-across-async
  }
  void capturedByAThread() {
    try (Guard<List<String>> g = rows.lock()) { new Thread(() -> g.get().clear()).start(); } // <- held-across-async
  }
  void knownToBePending(CompletableFuture<String> f) { rows.run(r -> { if (!f.isDone()) f.join(); }); } // <- held-across-async
  void askedInPassing(CompletableFuture<String> f) { rows.run(r -> { if (f.isDone()) r.clear(); f.join(); }); } // <- held-across-async
  void later(Runnable task) { pool.execute(task); }

  void pointAfterTheLock() { rows.run(List::clear); POINT.block(); }
  void failpointUnderTheLock() { rows.run(r -> FAIL.hit()); }
  void joinFirst(CompletableFuture<String> f) { String s = f.join(); rows.run(r -> r.add(s)); }
  void waitInATask(CompletableFuture<String> f) { rows.run(r -> pool.execute(() -> f.join())); }
  void knownToBeDone(CompletableFuture<String> f) {
    try (Guard<List<String>> g = rows.lock()) { if (f.isDone()) g.get().add(f.join()); }
  }
  void leavesIfPending(CompletableFuture<String> f) { rows.run(r -> { if (!f.isDone()) return; f.join(); }); }
  void asserted(CompletableFuture<String> f) { rows.run(r -> { assert f.isDone(); f.join(); }); }
  void completedIfPending(CompletableFuture<String> f) { rows.run(r -> { if (!f.isDone()) f.complete(""); f.join(); }); }
  void waitsOnlyIfAsked(CompletableFuture<String> f) { rows.run(r -> finish(f, false)); }
  void finish(CompletableFuture<String> f, boolean wait) { if (wait) f.join(); }
  void madeComplete() { rows.run(r -> r.add(CompletableFuture.completedFuture("a").join())); }
  void otherGets(Map<String, String> map, Optional<String> maybe, Supplier<String> s, CompletableFuture<String> f) {
    rows.run(r -> r.add(map.get("a") + maybe.get() + s.get() + f.getNow("") + String.join(",", r)));
  }
  void capturedByForEach(List<String> keys) {
    try (Guard<List<String>> g = rows.lock()) { keys.forEach(key -> g.get().add(key)); }
  }
  void copyCaptured() {
    try (Guard<List<String>> g = rows.lock()) {
      List<String> copy = new ArrayList<>(g.get());
      pool.execute(() -> copy.size());
    }
  }
}
