package dev.interlock.maven;

import dev.interlock.check.Stripper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProjectHelper;
import org.jspecify.annotations.Nullable;

/** Removes the points from the module's jar, so that no flag can arm them in production. */
@Mojo(name = "strip", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class StripMojo extends InterlockMojo {
  /** Attaches a stripped copy under this classifier, and leaves the main jar as it is. */
  @Parameter(property = "interlock.classifier")
  private @Nullable String classifier;

  private final MavenProjectHelper projects;

  @Inject
  StripMojo(MavenProjectHelper projects) {
    this.projects = projects;
  }

  @Override
  boolean isSkipped() {
    return false;
  }

  /** A jar can hold other modules' classes, even if its own module has none. */
  @Override
  boolean hasCode() {
    return !project.getPackaging().equals("pom");
  }

  @Override
  void run() throws IOException {
    File jar = project.getArtifact().getFile();
    if (jar == null || !jar.isFile()) {
      throw new IOException("there is no jar to strip yet; run this goal after the package phase");
    }
    String type = jar.getName().substring(jar.getName().lastIndexOf('.') + 1);
    Path target = classifier == null
        ? jar.toPath()
        : jar.toPath()
            .resolveSibling(project.getBuild().getFinalName() + "-" + classifier + "." + type);
    getLog()
        .info("Classes stripped of points in " + target + ": "
            + Stripper.strip(jar.toPath(), target));
    if (classifier != null) {
      projects.attachArtifact(project, type, classifier, target.toFile());
    }
  }
}
