package dev.interlock.junit.manual;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.interlock.finding.Kind;
import dev.interlock.junit.ExpectedFindings;
import dev.interlock.junit.InterlockTest;
import dev.interlock.lock.Mutex;
import dev.interlock.point.Failpoint;
import dev.interlock.point.Gate;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;

class JournalTest {
  final ExecutorService loop = Executors.newSingleThreadExecutor();
  final Journal journal = new Journal(loop);

  @AfterEach
  void stop() {
    loop.shutdownNow();
  }

  @InterlockTest
  void submitReturnsWhenItsEntryIsAppliedBeforeItWaits() throws Exception {
    try (Gate gate = Journal.APPENDED.arm()) {
      CompletableFuture<Long> write = journal.submit().toCompletableFuture();
      gate.awaitArrival(Duration.ofSeconds(5));
      journal.applyAll(); // The broadcast finds nobody waiting.
      gate.releaseOne();
      assertEquals(1, write.join());
    }
  }

  @InterlockTest
  void theSameRaceAsAnOrder() {
    try (Gate order = Journal.APPLIED.passesBefore(Journal.APPENDED)) {
      CompletableFuture<Long> write = journal.submit().toCompletableFuture();
      journal.applyAll();
      assertEquals(1, write.join());
    }
  }

  @InterlockTest(ownThreads = true)
  void aSlowWriteHoldsUpNoOther() throws Exception {
    try (Gate gate = Journal.APPENDED.gate().onlyInstance(journal).onlyPass(2).arm()) {
      CompletableFuture<Long> first = journal.submit().toCompletableFuture();
      CompletableFuture<Long> second = journal.submit().toCompletableFuture();
      journal.applyAll();
      assertEquals(1, first.get(20, SECONDS));
      assertFalse(second.isDone());
    }
  }

  @InterlockTest
  void flushRecoversFromAFullDisk() throws IOException {
    try (Failpoint.Armed full = Journal.FLUSH.configure("2*return(disk full)")) {
      assertThrows(IOException.class, journal::flush);
      assertThrows(IOException.class, journal::flush);
      journal.flush();
      assertEquals(2, full.hitCount());
    }
  }

  @InterlockTest
  void freeSpaceCanBeInjected() {
    Journal.SPACE.configure("1*return(0)");
    assertEquals(0, journal.freeSpace());
    assertEquals(1024, journal.freeSpace());
  }

  @InterlockTest
  void submittingUnderALockIsRefused(ExpectedFindings findings) {
    findings.expect(Kind.HELD_ACROSS_ASYNC);
    Mutex<Journal> guarded = Mutex.of("journal", journal);
    assertThrows(IllegalStateException.class, () -> guarded.with(Journal::submit));
  }
}
