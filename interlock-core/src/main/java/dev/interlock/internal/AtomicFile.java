package dev.interlock.internal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that a reader, or a failure, never finds a part of it. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Produces the bytes of a file. It may close the stream. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Creates or replaces a file in one step, or leaves it as it was. A link is followed, and stays a
   * link. The folder must exist.
   */
  public static void replace(Path file, Content content) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file;
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.resolveSibling("." + unique + ".tmp");
    OutputStream opened = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
    try {
      try (OutputStream out = new BufferedOutputStream(opened)) {
        content.writeTo(out);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
