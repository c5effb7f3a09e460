package dev.interlock.project;

import dev.interlock.testing.Child;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.maven.settings.Profile;
import org.apache.maven.settings.Repository;
import org.apache.maven.settings.RepositoryPolicy;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.io.xpp3.SettingsXpp3Reader;
import org.apache.maven.settings.io.xpp3.SettingsXpp3Writer;

/**
 * Runs real builds with a local repository of their own. They copy what the outer build has
 * downloaded, and get the rest as the user's settings say.
 */
record Maven(Path home, Path repository, Path settings) {
  /** Returns the outer build's Maven, with a repository in the folder. */
  static Maven with(Path folder) throws Exception {
    Settings settings = new Settings();
    Path users = Path.of(System.getProperty("outer.settings"));
    if (Files.exists(users)) {
      try (InputStream in = Files.newInputStream(users)) {
        settings = new SettingsXpp3Reader().read(in, false);
      }
    }
    Profile outer = outerRepository();
    settings.addProfile(outer);
    settings.addActiveProfile(outer.getId());
    // The user's settings may hold passwords, so the copy is theirs alone, and soon gone.
    Path file = Files.createTempFile("settings", ".xml");
    file.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(file)) {
      new SettingsXpp3Writer().write(out, settings);
    }
    Path home = Path.of(System.getProperty("outer.maven"));
    return new Maven(home, Files.createDirectories(folder.resolve("repository")), file);
  }

  /** Returns the Maven that {@code -Dit.maven=HOME} names, or else this one. */
  Maven orChosen() {
    return new Maven(
        Path.of(System.getProperty("it.maven", home.toString())), repository, settings);
  }

  Child in(Path project, String... arguments) {
    return Child.of(home.resolve("bin/mvn").toString())
        .arguments("-B", "-ntp", "-s", settings.toString(), "-Dmaven.repo.local=" + repository)
        .arguments(arguments)
        .environment(Map.of(
            "MAVEN_OPTS",
            System.getenv().getOrDefault("MAVEN_OPTS", "") + " -XX:TieredStopAtLevel=1"))
        .in(project);
  }

  private static Profile outerRepository() {
    RepositoryPolicy unchecked = new RepositoryPolicy();
    unchecked.setChecksumPolicy("ignore");
    Repository repository = new Repository();
    repository.setId("outer");
    repository.setUrl(Path.of(System.getProperty("outer.repository")).toUri().toString());
    repository.setReleases(unchecked);
    Profile profile = new Profile();
    profile.setId("outer");
    profile.addRepository(repository);
    profile.addPluginRepository(repository);
    return profile;
  }
}
