package dev.interlock.agent.internal.track;

import org.jspecify.annotations.Nullable;

/** A call in progress that returns a JDBC connection. */
public final class Borrowing {
  /** The data source or driver; null if the method is some other class's. */
  public final @Nullable Object source;

  /** When the call began, if it has a source. */
  public final long sinceNanos;

  final @Nullable Borrowing outer;

  /** Where the outermost such call was made. */
  final int site;

  /** Whether it has asked another source in turn. */
  boolean delegated;

  Borrowing(@Nullable Object source, int site, @Nullable Borrowing outer) {
    this.source = source;
    this.sinceNanos = source == null ? 0 : System.nanoTime();
    this.outer = outer;
    this.site = outer == null ? site : outer.site;
    Borrowing asker = outer == null || source == null ? null : outer.innermostSource();
    if (asker != null) {
      asker.delegated = true;
    }
  }

  /** Returns this call or the nearest one outside it that has a source. */
  public @Nullable Borrowing innermostSource() {
    Borrowing call = this;
    while (call != null && call.source == null) {
      call = call.outer;
    }
    return call;
  }
}
