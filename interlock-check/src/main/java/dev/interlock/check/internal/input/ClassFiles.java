package dev.interlock.check.internal.input;

import dev.interlock.check.internal.input.ClassFile.Role;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Lists the class files of folders and archives, which stay open until it is closed. */
public final class ClassFiles implements Closeable {
  private static final int MAX_CLASS_BYTES = 64 << 20;
  private static final int MAX_NESTED_JAR_BYTES = 1 << 30;
  private static final Pattern VERSIONED = Pattern.compile("META-INF/versions/(\\d{1,4})/");
  private static final Pattern BUNDLED_JAR =
      Pattern.compile("(BOOT|WEB)-INF/lib(-provided)?/[^/]*\\.jar$");
  private static final String BOOT_LOADER = "org/springframework/boot/loader/";

  private final List<ClassFile> found = new ArrayList<>();
  private final List<String> unreadable = new ArrayList<>();
  private final List<Closeable> open = new ArrayList<>();

  /** Returns what was found, in a repeatable order. */
  public List<ClassFile> found() {
    return found;
  }

  /** Returns the releases for which checked classes have copies of their own, the latest first. */
  public List<Integer> releases() {
    return found.stream()
        .filter(file -> file.role() == Role.CHECKED && file.release() > 0)
        .map(ClassFile::release)
        .distinct()
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  /** Returns the files that a JVM older than {@code release} loads: of each, the latest copy. */
  public List<ClassFile> before(int release) {
    Map<List<Object>, ClassFile> loaded = new LinkedHashMap<>();
    for (ClassFile file : found) {
      if (file.release() < release) {
        loaded.merge(
            List.of(
                file.role(), VERSIONED.matcher(file.where().replace('\\', '/')).replaceFirst("")),
            file,
            BinaryOperator.maxBy(Comparator.comparingInt(ClassFile::release)));
      }
    }
    return List.copyOf(loaded.values());
  }

  /** Returns a sentence for each archive inside a given path that could not be read. */
  public List<String> unreadable() {
    return unreadable;
  }

  /**
   * Adds a folder, an archive or a single class file.
   *
   * @return how many class files it holds in that role
   * @throws IOException with a message for the user
   */
  public long add(Path path, Role role) throws IOException {
    int before = found.size();
    if (!Files.exists(path)) {
      throw new IOException(path + " does not exist");
    }
    try {
      if (Files.isDirectory(path)) {
        addFolder(path, role);
      } else if (!Files.isRegularFile(path)) {
        throw new IOException("it is a pipe or a device");
      } else if (path.toString().endsWith(".class")) {
        addClass(path.toString(), "", role, () -> Files.newInputStream(path));
      } else {
        addArchive(path, path.toString(), role);
      }
    } catch (IOException | UncheckedIOException | IllegalArgumentException failure) {
      throw new IOException(
          "cannot read " + path + " as a class folder or a jar: " + failure.getMessage(), failure);
    }
    return found.subList(before, found.size()).stream()
        .filter(file -> file.role() == role)
        .count();
  }

  private void addFolder(Path folder, Role role) throws IOException {
    List<Path> files;
    try (Stream<Path> walk = Files.find(
        folder,
        Integer.MAX_VALUE,
        (file, attributes) -> attributes.isRegularFile(),
        FileVisitOption.FOLLOW_LINKS)) {
      files = walk.sorted().toList();
    }
    for (Path file : files) {
      String name = folder.relativize(file).toString().replace('\\', '/');
      if (name.endsWith(".jar")) {
        try {
          addArchive(file, file.toString(), BUNDLED_JAR.matcher(name).find() ? Role.LIBRARY : role);
        } catch (IOException | IllegalArgumentException failure) {
          unreadable.add(file + " is not a readable jar: " + failure.getMessage());
        }
      } else if (name.endsWith(".class")) {
        addClass(file.toString(), name, role, () -> Files.newInputStream(file));
      }
    }
  }

  private void addArchive(Path file, String where, Role role) throws IOException {
    ZipFile zip = new ZipFile(file.toFile());
    open.add(zip);
    for (ZipEntry entry : Collections.list(zip.entries())) {
      String name = entry.getName();
      if (name.endsWith(".class")) {
        addClass(where + "!/" + name, name, role, () -> new VerifiedEntry(zip, entry));
      } else if (role != Role.LIBRARY && BUNDLED_JAR.matcher(name).matches()) {
        addBundledJar(where + "!/" + name, zip, entry);
      }
    }
  }

  /** Unpacks a jar inside a jar to a file, so that its classes need not be kept in memory. */
  private void addBundledJar(String where, ZipFile zip, ZipEntry entry) throws IOException {
    Path copy = Files.createTempFile("interlock-check", ".jar");
    open.add(() -> Files.deleteIfExists(copy));
    try (InputStream in = new VerifiedEntry(zip, entry);
        OutputStream out = Files.newOutputStream(copy)) {
      if (entry.getSize() > MAX_NESTED_JAR_BYTES) {
        throw tooLarge(MAX_NESTED_JAR_BYTES);
      }
      in.transferTo(out);
      addArchive(copy, where, Role.LIBRARY);
    } catch (IOException | IllegalArgumentException failure) {
      unreadable.add(where + " is not a readable jar: " + failure.getMessage());
    }
  }

  private void addClass(String where, String name, Role role, Opener opener) {
    String simpleName = name.substring(name.lastIndexOf('/') + 1);
    // A name that starts with "._" is a resource fork, which macOS adds to archives.
    if (simpleName.equals("module-info.class") || simpleName.startsWith("._")) {
      return;
    }
    Matcher versioned = VERSIONED.matcher(name);
    found.add(new ClassFile(
        where,
        name.startsWith(BOOT_LOADER) ? Role.LIBRARY : role,
        versioned.find() ? Integer.parseInt(versioned.group(1)) : 0,
        () -> read(opener)));
  }

  private static byte[] read(Opener opener) throws IOException {
    try (InputStream in = opener.open()) {
      byte[] bytes = in.readNBytes(MAX_CLASS_BYTES + 1);
      if (bytes.length > MAX_CLASS_BYTES) {
        throw tooLarge(MAX_CLASS_BYTES);
      }
      return bytes;
    }
  }

  private static IOException tooLarge(int limit) {
    return new IOException("it is larger than " + (limit >> 20) + " MB");
  }

  @Override
  public void close() throws IOException {
    Collections.reverse(open);
    for (Closeable resource : open) {
      resource.close();
    }
    open.clear();
  }

  private interface Opener {
    InputStream open() throws IOException;
  }
}
