package dev.interlock.examples.faults;

import static dev.interlock.examples.faults.Node.PATIENCE;
import static dev.interlock.examples.faults.Node.await;
import static dev.interlock.examples.faults.Node.ok;

import dev.interlock.examples.oracle.Fence;
import dev.interlock.point.Gate;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** Each scenario parks one side of a race at its site, runs the other side, and lets go. */
final class Races {
  static final String APPLY = "standalone_host::apply_task::between_iterations";
  static final String READ = "standalone_host::current_high_water::after_append_before_await";
  static final String ADVANCE = "standalone_host::submit_advance::after_append_before_await";
  static final String FENCE = "server::fence::after_load_before_persist";

  private Races() {}

  static void stopEndsAnApplyTaskThatIsMidIteration(Node node) throws Exception {
    ok(node.send("GET", "/high-water"));
    Future<?> stopped;
    try (Gate gate = Gate.arm(APPLY)) {
      gate.awaitArrival(PATIENCE);
      stopped = node.service().host().stop().toCompletableFuture();
    }
    node.settle();
    Caught.when(!stopped.isDone(), "stop() never ends: it signalled while nobody was waiting");
  }

  static void readReturnsWhenItWasAppliedBeforeItWaits(Node node) throws Exception {
    CompletableFuture<HttpResponse<String>> read;
    try (Gate gate = Gate.arm(READ)) {
      read = node.send("GET", "/high-water");
      gate.awaitArrival(PATIENCE);
      awaitApplied();
    }
    node.settle();
    Caught.when(
        node.service().host().waitingCalls() > 0, "the read hangs, though its answer is ready");
    ok(read);
  }

  static void advanceReturnsWhenItWasAppliedBeforeItWaits(Node node) throws Exception {
    CompletableFuture<HttpResponse<String>> advance;
    try (Gate gate = Gate.arm(ADVANCE)) {
      advance = node.send("POST", "/high-water?at_least=42");
      gate.awaitArrival(PATIENCE);
      awaitApplied();
    }
    node.settle();
    Caught.when(
        node.service().host().waitingCalls() > 0, "the write hangs, though it has taken effect");
    Caught.when(Long.parseLong(ok(advance)) < 42, "the write returned before it took effect");
  }

  static void fenceServesOnlyOnceItHasPersisted(Node node) throws Exception {
    ok(node.send("POST", "/high-water?at_least=1000"));
    CompletableFuture<Fence.State> serving;
    try (Gate gate = Gate.arm(FENCE)) {
      serving = node.service().lead(1).toCompletableFuture();
      gate.awaitArrival(PATIENCE);
      HttpResponse<String> early = await(node.send("GET", "/timestamp"));
      Caught.when(
          early.statusCode() != 503,
          "timestamp " + early.body().strip() + " was issued before it was durable");
    }
    await(serving);
    Caught.when(Long.parseLong(ok(node.send("GET", "/timestamp"))) <= 1000, "time went backwards");
  }

  static void fenceNeverServesOnceAnotherNodeLeads(Node node) throws Exception {
    ok(node.send("POST", "/high-water?at_least=1000"));
    try (Gate gate = Gate.arm(FENCE)) {
      node.service().driver().grant(1);
      gate.awaitArrival(PATIENCE);
      node.service().driver().revoke(2);
    }
    Fence.State state;
    do {
      state = node.nextState();
      Caught.when(state.serving(), "the node served epoch 1 while another led epoch 2");
    } while (state.epoch() < 2);
  }

  /** Waits for the end of a turn of the apply task, which applies all that has been decided. */
  private static void awaitApplied() throws InterruptedException {
    try (Gate turn = Gate.arm(APPLY)) {
      turn.awaitArrival(PATIENCE);
    }
  }
}
