package dev.interlock.check;

import dev.interlock.check.internal.strip.PointEraser;
import dev.interlock.internal.point.Catalog;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Removes yield points and failpoints from a jar, so that no flag can arm them. */
public final class Stripper {
  private Stripper() {}

  /**
   * Writes a copy of a jar that behaves as it does with points off. The target, which may be the
   * jar itself, is replaced in one step or left as it was.
   *
   * @return how many classes were rewritten
   * @throws IOException if the jar is signed, or a class is corrupt or needs its points
   */
  public static int strip(Path jar, Path target) throws IOException {
    Path draft = target.resolveSibling(target.getFileName() + ".tmp");
    try {
      int rewritten = copy(jar, draft);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      return rewritten;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static int copy(Path jar, Path draft) throws IOException {
    int rewritten = 0;
    try (ZipFile in = new ZipFile(jar.toFile());
        ZipOutputStream out =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
      for (ZipEntry entry : Collections.list(in.entries())) {
        String name = entry.getName();
        if (name.startsWith("META-INF/") && name.endsWith(".SF")) {
          throw new IOException(jar + " is signed; strip it before signing");
        }
        if (name.endsWith(Catalog.RESOURCE)) {
          continue;
        }
        byte[] bytes;
        try (InputStream content = in.getInputStream(entry)) {
          bytes = content.readAllBytes();
        }
        if (name.endsWith(".class") && PointEraser.mentionsPoints(bytes)) {
          bytes = erase(name, bytes);
          rewritten++;
        }
        write(out, entry, bytes);
      }
    }
    return rewritten;
  }

  private static byte[] erase(String name, byte[] classFile) throws IOException {
    try {
      return PointEraser.erase(classFile);
    } catch (IOException refused) {
      throw new IOException("cannot strip " + name + ": " + refused.getMessage(), refused);
    } catch (RuntimeException corrupt) {
      throw new IOException("cannot strip " + name + ": it is not a readable class", corrupt);
    }
  }

  /** Keeps the entry's time, for repeatable builds, and its method, for jars inside jars. */
  private static void write(ZipOutputStream out, ZipEntry original, byte[] bytes)
      throws IOException {
    ZipEntry entry = new ZipEntry(original);
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    entry.setCrc(checksum.getValue());
    entry.setSize(bytes.length);
    entry.setCompressedSize(entry.getMethod() == ZipEntry.STORED ? bytes.length : -1);
    out.putNextEntry(entry);
    out.write(bytes);
    out.closeEntry();
  }
}
