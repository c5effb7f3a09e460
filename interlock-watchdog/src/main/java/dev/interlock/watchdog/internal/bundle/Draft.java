package dev.interlock.watchdog.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import dev.interlock.diagnosis.report.ReportHtml;
import dev.interlock.diagnosis.report.ReportJson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A bundle that is being written. A part that cannot be had, or does not fit, is left out and named
 * in the manifest. A failure of the disk fails the whole bundle.
 */
public final class Draft implements AutoCloseable {
  private static final int MAX_REASON = 300;

  /** Writes one file of a bundle. */
  @FunctionalInterface
  public interface Part {
    void writeTo(OutputStream out) throws IOException;
  }

  private final BundleStore store;
  private final Path directory;
  private final List<String> files = new ArrayList<>();
  private final Map<String, String> omitted = new LinkedHashMap<>();
  private long room;
  private boolean published;

  Draft(BundleStore store, Path directory, long room) {
    this.store = store;
    this.directory = directory;
    this.room = room;
  }

  /** Adds {@code findings.json} and {@code report.html}. */
  public void addReport(Report report) throws IOException {
    add(ReportFiles.JSON, out -> ReportJson.write(report, out));
    add(ReportFiles.HTML, out -> ReportHtml.write(report, out));
  }

  /** Adds a file of text. */
  void addText(String name, String text) throws IOException {
    add(name, out -> out.write(text.getBytes(UTF_8)));
  }

  /** Adds a file. Earlier ones have the first claim on the room. */
  public void add(String name, Part part) throws IOException {
    Path file = directory.resolve(name);
    try (Output output = new Output(file)) {
      try {
        OutputStream buffered = new BufferedOutputStream(output);
        part.writeTo(buffered);
        buffered.flush();
      } catch (IOException | RuntimeException | LinkageError unavailable) {
        omit(name, output.written > room ? "it is larger than the limit" : unavailable.toString());
      }
      output.sync();
      if (!omitted.containsKey(name)) {
        room -= output.written;
        files.add(name);
        return;
      }
    }
    Files.delete(file);
  }

  /** Notes in the manifest why a file is absent. */
  public void omit(String name, String reason) {
    omitted.put(name, reason.substring(0, Math.min(reason.length(), MAX_REASON)));
  }

  /** Returns a path for a tool that can only write to a file. The caller deletes that. */
  Path scratch() {
    return directory.resolve("scratch.json");
  }

  /** Makes the bundle visible, deletes old ones beyond the limits, and returns its path. */
  public Path publish() throws IOException {
    Path bundle = store.freeName();
    byte[] manifest = Manifest.of(String.valueOf(bundle.getFileName()), files, omitted);
    room = manifest.length;
    add(Manifest.FILE, out -> out.write(manifest));
    Files.move(directory, bundle, StandardCopyOption.ATOMIC_MOVE);
    published = true;
    store.prune(bundle);
    return bundle;
  }

  @Override
  public void close() throws IOException {
    if (!published) {
      BundleStore.removeDraft(directory);
    }
  }

  /** Stops at the room that is left, and remembers a failure of the disk whoever catches it. */
  private final class Output extends OutputStream {
    private final FileChannel channel;
    private final OutputStream stream;
    private @Nullable IOException diskFailure;
    long written;

    Output(Path file) throws IOException {
      channel =
          FileChannel.open(file, Set.of(CREATE_NEW, WRITE), BundleStore.ownerOnly(file, "rw-"));
      stream = Channels.newOutputStream(channel);
    }

    @Override
    public void write(int data) throws IOException {
      write(new byte[] {(byte) data}, 0, 1);
    }

    @Override
    public void write(byte[] data, int offset, int length) throws IOException {
      written += length;
      if (written > room) {
        throw new IOException("no room in the bundle");
      }
      try {
        stream.write(data, offset, length);
      } catch (IOException failure) {
        diskFailure = failure;
        throw failure;
      }
    }

    void sync() throws IOException {
      if (diskFailure != null) {
        throw diskFailure;
      }
      channel.force(true);
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
