package dev.interlock.watchdog.internal.bundle;

import dev.interlock.internal.Log;
import dev.interlock.internal.Text;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A directory of bundles. Each is written as a hidden draft, flushed, and then renamed, so a
 * {@code hang-} directory is always complete. Old ones are deleted only once a new one is in place,
 * and only by the list in their manifest.
 */
public final class BundleStore {
  private static final String DRAFT = ".interlock-draft-";
  private static final Duration ABANDONED = Duration.ofMinutes(10);
  private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
          "'hang-'yyyyMMdd'T'HHmmss.SSS'Z'", Locale.ROOT)
      .withZone(ZoneOffset.UTC);

  private final Path directory;
  private final Limits limits;

  public BundleStore(Path directory, Limits limits) {
    this.directory = directory.toAbsolutePath();
    this.limits = limits;
  }

  /** Starts a bundle, which leaves nothing behind unless it is published before it is closed. */
  public Draft begin() throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory, ownerOnly(directory, "rwx"));
    }
    for (Path draft : list(directory, DRAFT + "*")) {
      tidy(draft, () -> removeIfAbandoned(draft));
    }
    Path draft = Files.createTempDirectory(directory, DRAFT, ownerOnly(directory, "rwx"));
    return new Draft(this, draft, limits.bytes() - Manifest.MAX_BYTES);
  }

  /** Returns a path that is named after the present time, and is not taken. */
  Path freeName() {
    for (Instant time = Instant.now(); ; time = time.plusMillis(1)) {
      Path bundle = directory.resolve(NAME.format(time));
      if (!Files.exists(bundle, LinkOption.NOFOLLOW_LINKS)) {
        return bundle;
      }
    }
  }

  /** Deletes the oldest bundles beyond the limits; never {@code newest}, whatever the clock did. */
  void prune(Path newest) {
    tidy(directory, () -> {
      List<Path> bundles = list(directory, "hang-*");
      bundles.sort(Comparator.<Path, Boolean>comparing(newest::equals)
          .thenComparing(Comparator.naturalOrder())
          .reversed());
      int count = 0;
      long bytes = 0;
      for (Path bundle : bundles) {
        Optional<List<Path>> files = Manifest.filesOf(bundle);
        if (files.isPresent()) {
          count++;
          bytes += size(files.get()) + size(List.of(bundle.resolve(Manifest.FILE)));
          if (count > 1 && (count > limits.count() || bytes > limits.bytes())) {
            tidy(bundle, () -> remove(bundle, files.get()));
          }
        }
      }
    });
  }

  /** A bundle is hidden before it is taken apart, unless that would also hide somebody's files. */
  private void remove(Path bundle, List<Path> ours) throws IOException {
    if (list(bundle, "*").size() == ours.size() + 1) {
      removeDraft(Files.move(bundle, directory.resolve(DRAFT + bundle.getFileName())));
      return;
    }
    for (Path file : ours) {
      Files.deleteIfExists(file);
    }
    Files.deleteIfExists(bundle.resolve(Manifest.FILE));
  }

  private static void removeIfAbandoned(Path draft) throws IOException {
    if (Files.isDirectory(draft, LinkOption.NOFOLLOW_LINKS)
        && Files.getLastModifiedTime(draft).toInstant().isBefore(Instant.now().minus(ABANDONED))) {
      removeDraft(draft);
    }
  }

  static void removeDraft(Path draft) throws IOException {
    for (Path file : list(draft, "*")) {
      Files.deleteIfExists(file);
    }
    Files.deleteIfExists(draft);
  }

  static List<Path> list(Path directory, String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory, glob)) {
      entries.forEach(found::add);
    }
    return found;
  }

  /** Returns the attributes that keep others out, where the file system has such permissions. */
  static FileAttribute<?>[] ownerOnly(Path path, String access) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(access + "------"))
        }
        : new FileAttribute<?>[0];
  }

  private static long size(List<Path> files) {
    return files.stream().mapToLong(file -> file.toFile().length()).sum();
  }

  private interface Chore {
    void run() throws IOException;
  }

  /** Failing to delete something old must not cost the new bundle. */
  private static void tidy(Path path, Chore chore) {
    try {
      chore.run();
    } catch (IOException failure) {
      Log.warn(Text.printable("Could not tidy " + path + ": " + failure));
    }
  }
}
