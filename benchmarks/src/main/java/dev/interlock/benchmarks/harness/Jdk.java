package dev.interlock.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An installed JDK, and its feature release. */
public record Jdk(int feature, Path home) {
  private static final Path INSTALLED = Path.of("/usr/lib/jvm");

  public static Jdk current() {
    return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
  }

  /** Looks at {@code JDK<feature>_HOME}, then at this JVM, then among the installed ones. */
  public static Jdk find(int feature) throws IOException {
    String setting = "JDK" + feature + "_HOME";
    List<Path> homes = new ArrayList<>();
    Stream.ofNullable(System.getenv(setting)).map(Path::of).forEach(homes::add);
    homes.add(current().home);
    if (Files.isDirectory(INSTALLED)) {
      try (Stream<Path> installed = Files.list(INSTALLED)) {
        installed.sorted().forEach(homes::add);
      }
    }
    Pattern version = Pattern.compile("(?m)^JAVA_VERSION=\"" + feature + "[.\"]");
    for (Path home : homes) {
      if (Files.isExecutable(home.resolve("bin/javac"))
          && version.matcher(Files.readString(home.resolve("release"))).find()) {
        return new Jdk(feature, home);
      }
    }
    throw new IOException("No JDK " + feature + " is installed. Set " + setting + ".");
  }

  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }
}
