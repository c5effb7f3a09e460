package dev.interlock.maven;

import dev.interlock.check.Sites;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Fails the build unless a Markdown file lists the module's points and locks as they are. */
@Mojo(
    name = "sites",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class SitesMojo extends InterlockMojo {
  /** The Markdown file with the tables. */
  @Parameter(property = "interlock.sites", defaultValue = "${project.basedir}/SITES.md")
  private File sitesFile;

  /** Rewrites the tables instead of comparing them. */
  @Parameter(property = "interlock.updateSites")
  private boolean updateSites;

  /** Without compiled tests, the column of the tests that arm each point cannot be known. */
  @Parameter(defaultValue = "${maven.test.skip}", readonly = true)
  private boolean testsAreNotCompiled;

  @Override
  boolean isSkipped() {
    return super.isSkipped() || testsAreNotCompiled;
  }

  @Override
  void run() throws IOException, MojoFailureException {
    Sites sites = Sites.of(inputs());
    if (updateSites) {
      requireOwn(sitesFile);
      sites.update(sitesFile.toPath());
    }
    List<String> differences =
        sitesFile.exists() ? sites.differences(sitesFile.toPath()) : List.of();
    differences.forEach(getLog()::error);
    if (!sitesFile.exists() || !differences.isEmpty()) {
      throw new MojoFailureException(
          sitesFile + " does not match the code. If that is meant, run the"
              + " build with -Dinterlock.updateSites.");
    }
    getLog().info(sitesFile + " is current.");
  }
}
