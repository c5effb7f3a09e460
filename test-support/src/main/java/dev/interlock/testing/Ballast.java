package dev.interlock.testing;

import org.jspecify.annotations.Nullable;

/** Fills the heap of a small JVM to the last byte. */
public final class Ballast {
  private static volatile @Nullable Object blocks;

  private Ballast() {}

  /** Takes all the room that there is now, on top of what it has. */
  public static void fill() {
    for (int size = 1 << 16; size > 0; ) {
      try {
        @Nullable Object[] block = new Object[size];
        block[0] = blocks;
        blocks = block;
      } catch (OutOfMemoryError full) {
        size /= 256;
      }
    }
  }

  /** Gives it all back. */
  public static void drop() {
    blocks = null;
  }
}
