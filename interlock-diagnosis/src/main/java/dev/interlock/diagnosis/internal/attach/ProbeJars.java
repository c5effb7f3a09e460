package dev.interlock.diagnosis.internal.attach;

import dev.interlock.finding.Location;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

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
    try (JarOutputStream jar = new JarOutputStream(
        new BufferedOutputStream(Files.newOutputStream(folder.here(ProbeAgent.LIBRARY))))) {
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
      copyFolder(source, prefixes, jar);
    } else {
      copyJar(source, prefixes, jar);
    }
  }

  private static void copyJar(Path source, List<String> prefixes, JarOutputStream jar)
      throws IOException {
    try (ZipFile zip = new ZipFile(source.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (isChosen(entry.getName(), prefixes)) {
          jar.putNextEntry(new JarEntry(entry.getName()));
          zip.getInputStream(entry).transferTo(jar);
        }
      }
    }
  }

  private static boolean isChosen(String name, List<String> prefixes) {
    return prefixes.stream().anyMatch(name::startsWith);
  }

  private static void copyFolder(Path root, List<String> prefixes, JarOutputStream jar)
      throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = root.relativize(file).toString().replace('\\', '/');
        if (isChosen(name, prefixes)) {
          jar.putNextEntry(new JarEntry(name));
          Files.copy(file, jar);
        }
      }
    }
  }
}
