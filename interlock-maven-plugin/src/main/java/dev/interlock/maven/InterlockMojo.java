package dev.interlock.maven;

import dev.interlock.check.Inputs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.handler.ArtifactHandler;
import org.apache.maven.execution.MavenSession;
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

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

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
  boolean hasCode() throws MojoExecutionException {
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

  /** Refuses to rewrite a file that several modules may share, since each would undo the others. */
  final void requireOwn(File file) throws MojoFailureException {
    Path folder = project.getBasedir().toPath().normalize();
    if (session.getAllProjects().size() > 1 && !file.toPath().normalize().startsWith(folder)) {
      throw new MojoFailureException("An update would replace what other modules wrote to " + file
          + ". Give each module a file of its own, inside its folder.");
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
        .filter(
            artifact -> artifact.getFile() != null && holdsClasses(artifact.getArtifactHandler()))
        .map(artifact -> artifact.getFile().toPath())
        .toList();
    Path tests = Path.of(project.getBuild().getTestOutputDirectory());
    return new Inputs(
        List.of(classes()), dependencies, Files.isDirectory(tests) ? List.of(tests) : List.of());
  }

  /** Maven 4 has types, such as {@code modular-jar}, that are code but not for the class path. */
  private static boolean holdsClasses(ArtifactHandler type) {
    return type.isAddedToClasspath() || type.getExtension().equals("jar");
  }
}
