package dev.interlock.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The folder of a user's project, which a test fills and edits. */
record SampleProject(Path folder) {
  /** Adds the files of a folder under {@code src/test/projects}. */
  SampleProject add(String sample) throws IOException {
    Path from = Path.of("src/test/projects", sample);
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        write(from.relativize(file).toString(), Files.readString(file));
      }
    }
    return this;
  }

  Path resolve(String path) {
    return folder.resolve(path);
  }

  void write(String path, String text) throws IOException {
    Files.createDirectories(resolve(path).getParent());
    Files.writeString(resolve(path), text);
  }

  void edit(String path, String from, String to) throws IOException {
    assertThat(resolve(path)).content().contains(from);
    write(path, Files.readString(resolve(path)).replace(from, to));
  }
}
