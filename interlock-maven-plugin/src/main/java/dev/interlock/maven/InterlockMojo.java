package dev.interlock.maven;

import dev.interlock.check.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** What the goals share: which modules they pass over, and where a module's classes are. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class InterlockMojo extends AbstractMojo {
  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  /** Skips the goal. It has no effect on {@code strip}, which decides what is released. */
  @Parameter(property = "interlock.skip")
  private boolean skip;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (isSkipped()) {
      getLog().info("Skipped.");
    } else if (!hasCode()) {
      getLog().info("This module has no code.");
    } else {
      try {
        run();
      } catch (IOException failure) {
        throw new MojoExecutionException(failure.getMessage(), failure);
      }
    }
  }

  abstract void run() throws IOException, MojoFailureException;

  boolean isSkipped() {
    return skip;
  }

  /** A module that has sources but no classes has code, and so fails rather than passes. */
  private boolean hasCode() throws MojoExecutionException {
    try {
      for (String root : project.getCompileSourceRoots()) {
        if (holds(Path.of(root), ".*(?<!-info)\\.(java|kt)")) {
          return true;
        }
      }
      return holds(classes(), ".*(?<!-info)\\.class");
    } catch (IOException failure) {
      throw new MojoExecutionException("cannot list the module's files: " + failure, failure);
    }
  }

  private static boolean holds(Path folder, String pattern) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (Stream<Path> files = Files.walk(folder)) {
      return files.anyMatch(file -> file.toString().matches(pattern));
    }
  }

  final Path classes() {
    return Path.of(project.getBuild().getOutputDirectory());
  }

  /**
   * Returns the module's classes, its tests if they are compiled, and the resolved dependencies.
   */
  final Inputs inputs() {
    List<Path> dependencies = project.getArtifacts().stream()
        .filter(artifact ->
            artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null)
        .map(artifact -> artifact.getFile().toPath())
        .toList();
    Path tests = Path.of(project.getBuild().getTestOutputDirectory());
    return new Inputs(
        List.of(classes()), dependencies, Files.isDirectory(tests) ? List.of(tests) : List.of());
  }
}
