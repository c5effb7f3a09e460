package guards;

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

class Cache {
  static final class Entry { int hits; }
  record Settings(int limit) {}

  final Mutex<Map<String, Entry>> map = Mutex.of("map", new HashMap<>());
  final Mutex<String> name = Mutex.of("name", "");
  final Mutex<Settings> settings = Mutex.of("settings", new Settings(1));
  final Mutex<List<String>> frozen = Mutex.of("frozen", List.of());
  Guard<Map<String, Entry>> kept;
  Map<String, Entry> leaked;
  Executor pool;

  void work() {}
  Guard<Map<String, Entry>> open() { return map.lock(); }

  void neverClosed() { Guard<Map<String, Entry>> g = map.lock(); g.get().clear(); } // <- guard-scope
  void temporary() { map.lock().get().clear(); } // <- guard-scope
  void temporaryFromAnAccessor() { open().get().clear(); } // <- guard-scope
  void earlyReturn(boolean skip) {
    Guard<Map<String, Entry>> g = map.lock(); // <- guard-scope
    if (skip) return;
    g.close();
  }
  void openOnThrow() { Guard<Map<String, Entry>> g = map.lock(); work(); g.close(); } // <- guard-scope
  void stored() { kept = map.lock(); } // <- guard-scope
  void storedByAHelper() { try (Guard<Map<String, Entry>> g = map.lock()) { keep(g); } } // <- guard-scope
  void keep(Guard<Map<String, Entry>> g) { kept = g; }
  void collected(List<Object> all) { all.add(map.lock()); } // <- guard-scope
  void attemptIgnored() { if (map.tryLock().isPresent()) work(); } // <- guard-scope
  void attemptNotClosed() { map.tryLock().ifPresent(g -> g.get().clear()); } // <- guard-scope
  void usedClosed() { Guard<Map<String, Entry>> g = map.lock(); g.close(); g.get(); } // <- guard-scope
  Map<String, Entry> valueReturned() { try (Guard<Map<String, Entry>> g = map.lock()) { return g.get(); } } // <- guard-scope
  Set<String> viewReturned() { try (Guard<Map<String, Entry>> g = open()) { return g.get().keySet(); } } // <- guard-scope
  void valueStored() { try (Guard<Map<String, Entry>> g = map.lock()) { leaked = g.get(); } } // <- guard-scope
  void valueUsedLater() {
    Map<String, Entry> value;
    try (Guard<Map<String, Entry>> g = map.lock()) { value = g.get(); }
    value.clear(); // <- guard-scope
  }
  Map<String, Entry> valueOutOfALambda() { return map.with(m -> m); } // <- guard-scope
  Object valueOutOfIdentity() { return map.with(Function.identity()); } // <- guard-scope
  void valueStoredByALambda() { map.run(m -> leaked = m); } // <- guard-scope
  void valueInATask() { map.run(m -> pool.execute(() -> m.clear())); } // <- guard-scope
  Object valueInAnOptional() { try (Guard<Map<String, Entry>> g = map.lock()) { return Optional.of(g.get()); } } // <- guard-scope
  Object valueInAFuture() { return map.with(m -> CompletableFuture.completedFuture(m)); } // <- guard-scope
  Object valueInARecord() { try (Guard<Map<String, Entry>> g = map.lock()) { return new View(g.get()); } } // <- guard-scope
  Object valueThroughAHelper() { try (Guard<Map<String, Entry>> g = map.lock()) { return unwrap(g); } } // <- guard-scope
  void valueStoredByAReference(List<Object> all) { map.run(all::add); } // <- guard-scope
  Object valueThroughAnArray() { Object[] box = new Object[1]; try (Guard<Map<String, Entry>> g = map.lock()) { box[0] = g.get(); } return box[0]; } // <- guard-scope
  Object valueInAnArray() { return map.with(m -> new Object[] {m}); } // <- guard-scope
  Object valueInAList() { List<Object> all = new ArrayList<>(); try (Guard<Map<String, Entry>> g = map.lock()) { all.add(g.get()); } return all; } // <- guard-scope
  Object valueInAFixedList() { return map.with(m -> List.of(m)); } // <- guard-scope
  Object attemptMapped() { return map.tryLock().map(Guard::get); } // <- guard-scope
  Object attemptMappedAndClosed() { return map.tryLock().map(g -> { try (g) { return g.get(); } }).orElse(null); } // <- guard-scope
  Object attemptMappedThenClosed() { var maybe = map.tryLock(); try { return maybe.map(Guard::get); } finally { maybe.ifPresent(Guard::close); } } // <- guard-scope

  record View(Map<String, Entry> entries) {}
  record Snapshot(Map<String, Entry> entries) { Snapshot { entries = Map.copyOf(entries); } }
  static Map<String, Entry> unwrap(Guard<Map<String, Entry>> g) { return g.get(); }
  static Map<String, Entry> swap(Guard<Map<String, Entry>> g) { Map<String, Entry> old = g.get(); g.set(new HashMap<>()); return old; }
  Object copiedByARecord() { return map.with(m -> new Snapshot(m)); }
  Object copyInAnOptional() { return map.with(m -> Optional.of(Map.copyOf(m))); }
  int viewUnderTheLock() { return map.with(m -> new View(m).entries().size()); }
  Object swappedByAHelper() { try (Guard<Map<String, Entry>> g = map.lock()) { return swap(g); } }
  int unwrappedUnderTheLock() { try (Guard<Map<String, Entry>> g = map.lock()) { return unwrap(g).size(); } }
  void copiedByAReference(Map<String, Entry> all, List<String> names) { map.run(all::putAll); name.run(names::add); }
  void tryFinally() { Guard<Map<String, Entry>> g = map.lock(); try { work(); } finally { g.close(); } }
  void nullChecked() {
    Guard<Map<String, Entry>> g = null;
    try { work(); g = map.lock(); work(); } finally { if (g != null) g.close(); }
  }
  Guard<Map<String, Entry>> handedOver() {
    Guard<Map<String, Entry>> g = map.lock();
    boolean ready = false;
    try { work(); ready = true; return g; } finally { if (!ready) g.close(); }
  }
  Guard<Map<String, Entry>> closedOnFailure() {
    Guard<Map<String, Entry>> g = map.lock();
    try { work(); return g; } catch (RuntimeException failure) { g.close(); throw failure; }
  }
  void conditional(boolean needed) {
    Guard<Map<String, Entry>> g = needed ? map.lock() : null;
    try { work(); } finally { if (g != null) g.close(); }
  }
  void attempts() throws Exception {
    Optional<Guard<Map<String, Entry>>> maybe = map.tryLock(Duration.ofMillis(5));
    if (maybe.isEmpty()) return;
    try (Guard<Map<String, Entry>> g = maybe.get()) { work(); }
    map.tryLock().ifPresent(g -> { try (g) { g.get().clear(); } });
    try (Guard<Map<String, Entry>> g = map.tryLock().orElse(null)) { if (g != null) g.get().clear(); }
  }
  void attemptClosedInFinally() {
    Optional<Guard<Map<String, Entry>>> maybe = map.tryLock();
    try { if (maybe.isPresent()) maybe.get().get().clear(); } finally { maybe.ifPresent(Guard::close); }
  }
  void attemptOrElse() { map.tryLock().ifPresentOrElse(g -> { try (g) { work(); } }, () -> work()); }
  Object attemptMappedToACopy() { return map.tryLock().map(g -> { try (g) { return Map.copyOf(g.get()); } }); }
  Object attemptMappedToAnImmutable() { return name.tryLock().map(g -> { try (g) { return g.get(); } }); }
  void attemptMappedUnderTheLock() { var maybe = map.tryLock(); try { maybe.map(Guard::get).ifPresent(Map::clear); } finally { maybe.ifPresent(Guard::close); } }
  String formatted() { try (Guard<Map<String, Entry>> g = map.lock()) { return String.format("%s", g.get()); } }
  Object otherElement() { Object[] box = {null, ""}; try (Guard<Map<String, Entry>> g = map.lock()) { box[0] = g.get(); } return box[1]; }
  void handOverHand(List<Mutex<int[]>> nodes) {
    Guard<int[]> held = nodes.get(0).lock();
    try {
      for (Mutex<int[]> node : nodes) {
        held.get()[0]++;
        Guard<int[]> next = node.lock();
        held.close();
        held = next;
      }
    } finally { held.close(); }
  }
  void lentToAHelper() { try (Guard<Map<String, Entry>> g = map.lock()) { count(g); } }
  static int count(Guard<Map<String, Entry>> g) { return g.get().size(); }
  Entry element(String key) { try (Guard<Map<String, Entry>> g = map.lock()) { return g.get().get(key); } }
  Map<String, Entry> copy() { try (Guard<Map<String, Entry>> g = map.lock()) { return new HashMap<>(g.get()); } }
  List<String> keys() { return map.with(m -> m.keySet().stream().sorted().toList()); }
  String immutable() { try (Guard<String> g = name.lock()) { return g.get(); } }
  Object immutableAsObject() { try (Guard<String> g = name.lock()) { return g.get(); } }
  Settings aRecord() { return settings.with(s -> s); }
  List<String> unmodifiable() { return frozen.with(list -> list); }
  void resultDropped() { map.with(m -> { m.clear(); return m; }); }
  Map<String, Entry> swapped() {
    try (Guard<Map<String, Entry>> g = map.lock()) {
      Map<String, Entry> old = g.get();
      g.set(new HashMap<>());
      return old;
    }
  }
  void idle() { try (Guard<Map<String, Entry>> g = map.lock()) { g.get().clear(); work(); } }
}
