package dev.interlock.diagnosis.internal.attach;

import dev.interlock.finding.Location;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.Deflater;

/** Packs the probe from this build's own classes, so that both ends always match. */
final class ProbeJars {
  static final String AGENT = "agent.jar";

  private static final String ROOT = "dev/interlock/";
  private static final List<String> LIBRARY = Stream.of(
          "finding/Location",
          "internal/Daemons",
          "internal/Text",
          "internal/lock/ThreadLocks",
          "internal/lock/Mode",
          "diagnosis/internal/")
      .map(ROOT::concat)
      .toList();

  private ProbeJars() {}

  static void writeTo(SharedFolder folder) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Agent-Class", ProbeAgent.class.getName());
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(folder.here(AGENT)), manifest)) {
      copy(ProbeAgent.class, List.of(ProbeAgent.class.getName().replace('.', '/')), jar);
    }
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(folder.here(ProbeAgent.LIBRARY)))) {
      jar.setLevel(Deflater.NO_COMPRESSION);
      copy(Location.class, LIBRARY, jar);
      copy(Probe.class, LIBRARY, jar);
    }
  }

  /** Copies the chosen classes from the jar or folder that {@code sample} was loaded from. */
  private static void copy(Class<?> sample, List<String> prefixes, JarOutputStream jar)
      throws IOException {
    Path source;
    try {
      source =
          Path.of(sample.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException malformed) {
      throw new IOException(malformed);
    }
    if (Files.isDirectory(source)) {
      copy(source, prefixes, jar);
    } else {
      try (FileSystem zip = FileSystems.newFileSystem(source)) {
        copy(zip.getPath("/"), prefixes, jar);
      }
    }
  }

  private static void copy(Path root, List<String> prefixes, JarOutputStream jar)
      throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = root.relativize(file).toString().replace('\\', '/');
        if (prefixes.stream().anyMatch(name::startsWith)) {
          jar.putNextEntry(new JarEntry(name));
          Files.copy(file, jar);
        }
      }
    }
  }
}
