package dev.interlock.watchdog.internal.bundle;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code bundle.json}: proof that Interlock wrote a directory, and the list of what it wrote. */
final class Manifest {
  static final String FILE = "bundle.json";
  static final int MAX_BYTES = 16 << 10;
  private static final int FORMAT = 1;

  private Manifest() {}

  static byte[] of(String name, List<String> files, Map<String, String> omitted)
      throws IOException {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("format", FORMAT);
    fields.put("interlockBundle", name);
    fields.put("files", files);
    fields.put("omitted", omitted);
    return JSON.std.with(JSON.Feature.PRETTY_PRINT_OUTPUT).asBytes(fields);
  }

  /**
   * Returns the files that Interlock wrote beside the manifest, if the directory is a bundle under
   * its original name. So one that somebody has renamed or copied is theirs.
   */
  static Optional<List<Path>> filesOf(Path bundle) {
    Path manifest = bundle.resolve(FILE);
    if (!Files.isDirectory(bundle, LinkOption.NOFOLLOW_LINKS) || !Files.isRegularFile(manifest)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(manifest)) {
      if (JSON.std.anyFrom(in.readNBytes(MAX_BYTES)) instanceof Map<?, ?> fields
          && Integer.valueOf(FORMAT).equals(fields.get("format"))
          && String.valueOf(bundle.getFileName()).equals(fields.get("interlockBundle"))
          && fields.get("files") instanceof List<?> names) {
        return Optional.of(BundleStore.list(bundle, "*").stream()
            .filter(file -> names.contains(String.valueOf(file.getFileName())))
            .toList());
      }
      return Optional.empty();
    } catch (IOException notOurs) {
      return Optional.empty();
    }
  }
}
