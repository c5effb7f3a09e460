package dev.interlock.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.finding.Kind;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RwLockTest extends LockFixture {
  private final RwLock<int[]> lock = rwLock("rw");

  @Test
  void readersShareAndKeepAWriterOut() throws Exception {
    try (Guard<int[]> guard = lock.read()) {
      assertThat(call("reader", () -> lock.withRead(value -> value.length)).join())
          .isEqualTo(1);
      assertThat(call("writer", lock::tryWrite).join()).isEmpty();
      assertThatIllegalStateException().isThrownBy(() -> guard.set(new int[0]));
    }
    try (Guard<int[]> guard = lock.write()) {
      assertThat(call("reader", lock::tryRead).join()).isEmpty();
      assertThat(call("reader", () -> lock.tryRead(Duration.ofMillis(1))).join())
          .isEmpty();
    }
  }

  @Test
  void aWaitingWriterGoesBeforeLaterReaders() throws Exception {
    List<String> order = new CopyOnWriteArrayList<>();
    Actor<Object> reader;
    try (Guard<int[]> guard = lock.read()) {
      start("writer", () -> lock.runWrite(value -> order.add("writer"))).blocked();
      reader = start("reader", () -> lock.runRead(value -> order.add("reader"))).blocked();
    }
    reader.join();
    assertThat(order).containsExactly("writer", "reader");
  }

  @Test
  void aWriterThatGivesUpLetsTheReadersBehindItIn() throws Exception {
    try (Guard<int[]> guard = lock.read()) {
      Actor<Guard<int[]>> writer = call("writer", lock::writeInterruptibly).blocked();
      Actor<Integer> reader =
          call("reader", () -> lock.withRead(value -> value.length)).blocked();
      writer.thread().interrupt();
      assertThat(writer.failure()).isInstanceOf(InterruptedException.class);
      assertThat(reader.join()).isEqualTo(1);
      assertThat(call("writer", () -> lock.tryWrite(Duration.ofMillis(1))).join())
          .isEmpty();
    }
    lock.runWrite(value -> value[0]++);
  }

  @Test
  void upgradingThrowsEvenIfTheLockIsReentrant() {
    for (RwLock<int[]> each : List.of(lock, rwLock("again", LockOption.REENTRANT))) {
      try (Guard<int[]> guard = each.read()) {
        assertThatThrownBy(each::write)
            .isInstanceOf(DeadlockException.class)
            .hasMessageContaining("holds its read lock")
            .hasMessageContaining("taken at dev.interlock.lock.RwLockTest.upgrading");
      }
    }
    assertThat(kinds()).containsExactly(Kind.REENTRY, Kind.REENTRY);
  }

  @Test
  void readingAgainOrUnderTheWriteLockIsAReentry() {
    lock.runRead(value -> assertThatThrownBy(lock::read).isInstanceOf(DeadlockException.class));
    lock.runWrite(value -> assertThatThrownBy(lock::read).isInstanceOf(DeadlockException.class));
  }

  @Test
  void aReentrantReaderPassesAWaitingWriter() throws Exception {
    RwLock<int[]> again = rwLock("again", LockOption.REENTRANT);
    Actor<Object> writer;
    try (Guard<int[]> guard = again.read()) {
      writer = start("writer", () -> again.runWrite(value -> value[0]++)).blocked();
      assertThat(again.<Integer>withRead(value -> value[0])).isZero();
    }
    writer.join();
  }

  @Test
  void aReentrantWriterCanDowngrade() throws Exception {
    RwLock<int[]> again = rwLock("again", LockOption.REENTRANT);
    Guard<int[]> write = again.write();
    try (Guard<int[]> read = again.read()) {
      write.close();
      assertThat(call("writer", again::tryWrite).join()).isEmpty();
      assertThat(call("reader", () -> again.withRead(value -> value.length)).join())
          .isEqualTo(1);
    }
    start("writer", () -> again.runWrite(value -> value[0]++)).join();
    assertThat(findings).isEmpty();
  }

  @Test
  void readersNeverSeeHalfAWrite() throws Exception {
    RwLock<long[]> pair = RwLock.of(fresh("pair"), new long[2]);
    List<Actor<Object>> actors = IntStream.range(0, 4)
        .mapToObj(id -> start("user", () -> {
          for (int i = 0; i < 50_000; i++) {
            if (i % 10 == id) {
              pair.runWrite(value -> value[1] = - ++value[0]);
            } else {
              pair.runRead(value -> assertThat(value[0] + value[1]).isZero());
            }
          }
        }))
        .toList();
    for (Actor<Object> actor : actors) {
      actor.join();
    }
    assertThat(pair.<Long>withRead(value -> value[0])).isEqualTo(20_000);
  }
}
