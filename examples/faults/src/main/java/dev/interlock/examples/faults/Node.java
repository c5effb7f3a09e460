package dev.interlock.examples.faults;

import dev.interlock.examples.Parts;
import dev.interlock.examples.TimestampService;
import dev.interlock.examples.oracle.Fence;
import dev.interlock.examples.store.Database;
import io.netty.util.concurrent.SingleThreadEventExecutor;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A fresh service on a free port of loopback, with what a scenario needs to drive it. */
public final class Node implements AutoCloseable {
  /** Bounds each wait. No scenario relies on it, whether it passes or fails. */
  public static final Duration PATIENCE = Duration.ofSeconds(20);

  private static final HttpClient CLIENT = HttpClient.newBuilder()
      .version(HttpClient.Version.HTTP_1_1)
      .proxy(HttpClient.Builder.NO_PROXY)
      .build();

  private final TimestampService service;
  private final BlockingQueue<Fence.State> published = new LinkedBlockingQueue<>();

  public Node(Parts parts) throws IOException, SQLException {
    service = new TimestampService(0, Database.inMemory(), parts);
    service.fence().observe(published::add);
  }

  public TimestampService service() {
    return service;
  }

  /** Sends a request, such as {@code GET /timestamp}, without waiting for the answer. */
  public CompletableFuture<HttpResponse<String>> send(String method, String target) {
    return send(method, service.uri().resolve(target));
  }

  public static CompletableFuture<HttpResponse<String>> send(String method, URI target) {
    HttpRequest request = HttpRequest.newBuilder(target)
        .method(method, HttpRequest.BodyPublishers.noBody())
        .build();
    return CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString());
  }

  /** Returns the next state that the fence publishes. */
  Fence.State nextState() throws InterruptedException {
    Fence.State state = published.poll(PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
    if (state == null) {
      throw new AssertionError("The fence published nothing");
    }
    return state;
  }

  /**
   * Waits until the loop has run all that is queued, and all that this queues in turn. Work that
   * needs only the loop and is unfinished then has hung, which saves waiting out a time-out.
   */
  void settle() throws Exception {
    SingleThreadEventExecutor loop = (SingleThreadEventExecutor) service.loop().next();
    int pending;
    do {
      pending = await(CompletableFuture.supplyAsync(loop::pendingTasks, loop));
    } while (pending > 0);
  }

  public static <T> T await(CompletionStage<T> stage) throws Exception {
    return stage.toCompletableFuture().get(PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Returns the body of an answer, which must be 200. */
  public static String ok(CompletionStage<HttpResponse<String>> answer) throws Exception {
    HttpResponse<String> response = await(answer);
    if (response.statusCode() != 200) {
      throw new AssertionError(
          "Expected 200, not " + response + ": " + response.body().strip());
    }
    return response.body().strip();
  }

  @Override
  public void close() {
    service.close();
  }
}
