package dev.interlock.internal.point;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The stage of every task that is not parked. It is shared, so nothing can change its outcome. */
public final class Passed extends CompletableFuture<@Nullable Void> {
  /** The one instance. */
  public static final CompletionStage<@Nullable Void> STAGE = new Passed();

  private Passed() {
    super.complete(null);
  }

  @Override
  public void obtrudeValue(@Nullable Void value) {}

  @Override
  public void obtrudeException(Throwable failure) {
    throw new UnsupportedOperationException("This stage is shared by all points");
  }
}
