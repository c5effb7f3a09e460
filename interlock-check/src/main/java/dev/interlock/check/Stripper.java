package dev.interlock.check;

import dev.interlock.check.internal.input.VerifiedEntry;
import dev.interlock.check.internal.strip.PointEraser;
import dev.interlock.internal.AtomicFile;
import dev.interlock.internal.point.Catalog;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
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
    int[] rewritten = {0};
    AtomicFile.replace(target, out -> rewritten[0] = copy(jar, out));
    return rewritten[0];
  }

  private static int copy(Path jar, OutputStream target) throws IOException {
    int rewritten = 0;
    try (ZipFile in = new ZipFile(jar.toFile());
        ZipOutputStream out = new ZipOutputStream(target)) {
      for (ZipEntry entry : Collections.list(in.entries())) {
        String name = entry.getName();
        if (name.startsWith("META-INF/") && name.endsWith(".SF")) {
          throw new IOException(jar + " is signed; strip it before signing");
        }
        if (name.endsWith(Catalog.RESOURCE)) {
          continue;
        }
        byte[] bytes;
        try (InputStream content = new VerifiedEntry(in, entry)) {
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
      throw new IOException(
          "cannot strip " + name
              + ": it is corrupt, or for a newer Java than this Interlock can rewrite",
          corrupt);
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
