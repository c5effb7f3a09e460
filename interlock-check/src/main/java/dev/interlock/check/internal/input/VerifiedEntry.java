package dev.interlock.check.internal.input;

import java.io.IOException;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The content of an archive's entry. {@link ZipFile} itself checks neither its size nor its sum.
 */
public final class VerifiedEntry extends CheckedInputStream {
  private final ZipEntry entry;
  private long size;

  public VerifiedEntry(ZipFile zip, ZipEntry entry) throws IOException {
    super(zip.getInputStream(entry), new CRC32());
    this.entry = entry;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    size += Math.max(count, 0);
    if (size > entry.getSize() || (count < 0 && getChecksum().getValue() != entry.getCrc())) {
      throw new ZipException("the archive is damaged at " + entry.getName());
    }
    return count;
  }
}
