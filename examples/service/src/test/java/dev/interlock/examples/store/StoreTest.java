package dev.interlock.examples.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.junit.InterlockTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The invariants of the store's locks, under contention. */
@InterlockTest
class StoreTest {
  private static final int QUOTA = 40;
  private static final List<String> TENANTS = List.of("a", "b");

  private final AtomicLong timestamps = new AtomicLong();
  private final Queue<Note> stored = new ConcurrentLinkedQueue<>();

  @Test
  void addingSearchingAndSettingTheQuotaAtOnceKeepEveryInvariant() throws Exception {
    Database database = Database.inMemory();
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Store store = new Store(database)) {
      store.setQuota(QUOTA);
      List<Callable<Object>> clients = new ArrayList<>();
      for (String tenant : TENANTS) {
        clients.addAll(Collections.nCopies(2, repeated(() -> add(store, tenant))));
        clients.add(repeated(() -> assertThat(store.search(tenant, "note"))
            .allMatch(note -> note.tenant().equals(tenant))));
      }
      clients.add(repeated(() -> store.setQuota(QUOTA)));
      for (Future<Object> client : threads.invokeAll(clients)) {
        client.get();
      }

      assertThat(database.notes()).containsExactlyInAnyOrderElementsOf(stored);
      for (String tenant : TENANTS) {
        List<Long> own = stored.stream()
            .filter(note -> note.tenant().equals(tenant))
            .map(Note::timestamp)
            .toList();
        assertThat(own).hasSize(QUOTA);
        assertThat(store.sessions()).containsEntry(tenant, Collections.max(own));
        assertThat(store.search(tenant, "note")).hasSize(1);
      }
    } finally {
      threads.shutdown();
    }
  }

  private void add(Store store, String tenant) {
    Note note = new Note(timestamps.incrementAndGet(), tenant, Note.NONE, "note");
    try {
      store.add(note);
      stored.add(note);
    } catch (ConflictException full) {
      assertThat(full).hasMessageContaining("quota");
    }
  }

  private static Callable<Object> repeated(Runnable step) {
    return Executors.callable(() -> IntStream.range(0, QUOTA).forEach(unused -> step.run()));
  }
}
