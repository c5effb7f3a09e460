package dev.interlock.examples.http;

import static java.util.stream.Collectors.joining;

import dev.interlock.examples.oracle.Fence;
import dev.interlock.examples.oracle.Host;
import dev.interlock.examples.store.Note;
import dev.interlock.examples.store.Store;
import dev.interlock.loop.Offload;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/** What each request does. This runs on the loop, so whatever may block is offloaded. */
public class Routes {
  /** What the routes work with. */
  public record Backend(Host host, Fence fence, Store store, Offload workers, Executor loop) {}

  private static final int MAX_COUNT = 10_000;
  private static final int MAX_TENANT = 64;
  private static final int MAX_TEXT = 1000;
  private static final long MAX_ADVANCE = 1L << 53; // Leaves room above it for ever.

  private final Backend backend;

  public Routes(Backend backend) {
    this.backend = backend;
  }

  /** Gives what to answer with, as its {@code toString}. */
  final CompletionStage<?> handle(String method, Query query) {
    return switch (method + " " + query.path()) {
      case "GET /timestamp" ->
        backend.fence().issue((int) query.only("count").number("count", MAX_COUNT, 1));
      case "GET /high-water" -> backend.host().currentHighWater();
      case "POST /high-water" ->
        backend.host().submitAdvance(query.only("at_least").number("at_least", MAX_ADVANCE));
      case "POST /notes" -> add(query.only("tenant", "text", "parent"));
      case "GET /notes" ->
        search(
                query.only("tenant", "like").text("tenant", MAX_TENANT),
                query.text("like", MAX_TEXT))
            .thenApply(Routes::lines);
      case "POST /quota" -> setQuota(query.only("notes").number("notes", Store.MAX_QUOTA));
      case "GET /sessions" -> CompletableFuture.completedFuture(backend.store().sessions());
      default ->
        throw new BadRequestException(
            HttpResponseStatus.NOT_FOUND,
            "use GET /timestamp, GET or POST /high-water, GET or POST /notes, POST /quota or GET /sessions");
    };
  }

  /** A search can wait long for its engine, so it runs on a worker and resumes on the loop. */
  protected CompletionStage<List<Note>> search(String tenant, String text) {
    return backend.workers().call(() -> backend.store().search(tenant, text), backend.loop());
  }

  private CompletionStage<Long> add(Query query) {
    String tenant = query.text("tenant", MAX_TENANT);
    String text = query.text("text", MAX_TEXT);
    long parent = query.number("parent", Long.MAX_VALUE, Note.NONE);
    return backend
        .fence()
        .issue(1)
        .thenCompose(timestamp -> backend
            .workers()
            .call(
                () -> {
                  backend.store().add(new Note(timestamp, tenant, parent, text));
                  return timestamp;
                },
                backend.loop()));
  }

  private CompletionStage<Long> setQuota(long notes) {
    return backend
        .workers()
        .call(
            () -> {
              backend.store().setQuota(notes);
              return notes;
            },
            backend.loop());
  }

  private static String lines(List<Note> notes) {
    return notes.stream().map(note -> note.timestamp() + " " + note.text()).collect(joining("\n"));
  }
}
