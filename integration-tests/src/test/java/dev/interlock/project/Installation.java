package dev.interlock.project;

import static java.util.stream.Collectors.joining;

import dev.interlock.testing.Child;
import dev.interlock.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Interlock as a user gets it: cloned from a git URL and installed with the README's command, after
 * which the clone is deleted. The working tree is committed to a scratch repository first, so that
 * work in progress is what gets tested, and the sources need no {@code .git}.
 *
 * <p>The result is kept for as long as the sources stay the same. So CI builds it on one JDK, and
 * uses it on both.
 *
 * @param archive the command's archive
 * @param maven runs builds that find the installed libraries
 */
record Installation(Path archive, Maven maven) {
  static final String VERSION = System.getProperty("interlock.version");

  private static final Path FOLDER = Path.of("target/installation").toAbsolutePath();
  private static final Path ORIGIN = FOLDER.resolve("origin.git");
  private static final Path CLONE = FOLDER.resolve("my clone");
  private static final Path STAMP = FOLDER.resolve("sources.txt");

  private static Installation made;

  static synchronized Installation get() throws Exception {
    if (made == null) {
      Installation fresh =
          new Installation(FOLDER.resolve("interlock-" + VERSION + ".tar.gz"), Maven.with(FOLDER));
      String sources = commitTheWorkingTree();
      if (!Files.exists(STAMP) || !Checkout.read(STAMP).equals(sources)) {
        delete(STAMP, fresh.archive, fresh.group(), CLONE);
        fresh.install();
        Files.writeString(STAMP, sources);
      }
      delete(ORIGIN, CLONE);
      made = new Installation(fresh.archive, fresh.maven.orChosen());
    }
    return made;
  }

  /** Returns the folder of the installed artifacts. */
  Path group() {
    return maven.repository().resolve("dev/interlock");
  }

  private void install() throws Exception {
    git("clone", "--quiet", "--branch=main", ORIGIN.toUri().toString(), CLONE.toString());
    String command = Page.at("README.md")
        .text()
        .lines()
        .filter(line -> line.startsWith("mvn install"))
        .findFirst()
        .orElseThrow();
    maven.in(CLONE, command.replaceAll("^mvn | *#.*", "").split(" ")).output();
    Files.move(CLONE.resolve("interlock-cli/target").resolve(archive.getFileName()), archive);
  }

  /** Returns the hashes of what was committed, other than these tests. */
  private static String commitTheWorkingTree() throws Exception {
    delete(ORIGIN);
    git("init", "--quiet", "--bare", ORIGIN.toString());
    String origin = "--git-dir=" + ORIGIN;
    git(origin, "--work-tree=.", "add", "--all");
    String tree = git(origin, "write-tree");
    git(origin, "update-ref", "refs/heads/main", git(origin, "commit-tree", "-m", "Sources", tree));
    return git(origin, "ls-tree", tree)
        .lines()
        .filter(entry -> !entry.endsWith("integration-tests"))
        .collect(joining("\n"));
  }

  /** Runs git without the user's settings, and without the variables that a hook would inherit. */
  private static String git(String... arguments) throws Exception {
    return Child.of("env", "-i", "PATH=" + System.getenv("PATH"), Programs.require("git"))
        .arguments("-c", "user.name=Interlock", "-c", "user.email=tests@interlock.invalid")
        .arguments(arguments)
        .in(Checkout.ROOT)
        .output()
        .strip();
  }

  private static void delete(Path... paths) throws IOException, InterruptedException {
    for (Path path : paths) {
      Child.of("rm", "-rf", path.toString()).output();
    }
  }
}
