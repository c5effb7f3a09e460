package dev.interlock.examples.faults.inverted;

import dev.interlock.examples.http.Routes;
import dev.interlock.examples.store.Note;
import dev.interlock.examples.store.Store;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Calls the engine on the event loop, so one slow write and one search stop every request. */
public final class SearchesOnTheLoop extends Routes {
  private final Store store;

  public SearchesOnTheLoop(Backend backend) {
    super(backend);
    this.store = backend.store();
  }

  @Override
  protected CompletionStage<List<Note>> search(String tenant, String text) {
    return CompletableFuture.completedFuture(store.search(tenant, text));
  }
}
