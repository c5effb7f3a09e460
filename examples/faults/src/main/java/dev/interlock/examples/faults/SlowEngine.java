package dev.interlock.examples.faults;

import dev.interlock.point.Failpoint;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;

/**
 * Two requests in progress: a write that is paused in its engine, and a search queued behind it.
 */
public final class SlowEngine implements AutoCloseable {
  static final String SITE = "store::add::before_insert";

  private final Failpoint.Armed pause = Failpoint.configure(SITE, "pause");
  private final CompletableFuture<HttpResponse<String>> write;
  private final CompletableFuture<HttpResponse<String>> search;

  /** Sends both to a node that is serving, and returns once they have arrived. */
  public SlowEngine(Node node) throws InterruptedException {
    try (Failpoint.Armed searching = Failpoint.configure("store::search::before_engine", "off")) {
      write = node.send("POST", "/notes?tenant=a&text=slow");
      pause.awaitHit(1, Node.PATIENCE);
      search = node.send("GET", "/notes?tenant=a&like=slow");
      searching.awaitHit(1, Node.PATIENCE);
    } catch (InterruptedException | AssertionError failure) {
      pause.close();
      throw failure;
    }
  }

  /** Ends the pause, and requires both requests to succeed. */
  public void finish() throws Exception {
    close();
    Node.ok(write);
    Node.ok(search);
  }

  @Override
  public void close() {
    pause.close();
  }
}
