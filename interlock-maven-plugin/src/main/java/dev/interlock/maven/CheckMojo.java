package dev.interlock.maven;

import dev.interlock.check.Checker;
import dev.interlock.check.Sarif;
import dev.interlock.check.Sources;
import dev.interlock.diagnosis.internal.baseline.Baseline;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import dev.interlock.diagnosis.report.ReportText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Applies the locking rules to the module's classes, and fails the build on a finding. */
@Mojo(
    name = "check",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class CheckMojo extends InterlockMojo {
  /** The known findings to leave out, if the file exists. */
  @Parameter(
      property = "interlock.baseline",
      defaultValue = "${project.basedir}/interlock-baseline.txt")
  private File baseline;

  /** Accepts everything found now, by writing it to the baseline. */
  @Parameter(property = "interlock.updateBaseline")
  private boolean updateBaseline;

  /** Packages, each with those below it, where a JDK lock is a finding. */
  @Parameter(property = "interlock.strictPackages")
  private List<String> strictPackages = new ArrayList<>();

  /** Where findings.json, report.html and findings.sarif go. */
  @Parameter(defaultValue = "${project.build.directory}/interlock-check")
  private File reportDirectory;

  @Override
  void run() throws IOException, MojoFailureException {
    if (updateBaseline) {
      requireOwn(baseline);
    }
    Checker.Result result = Checker.check(inputs(), strictPackages);
    Report report = withoutKnown(result.report());
    Sources sources = new Sources(
        Path.of(session.getExecutionRootDirectory()),
        Stream.concat(
                project.getCompileSourceRoots().stream(),
                project.getTestCompileSourceRoots().stream())
            .map(Path::of)
            .toList());
    Path directory = Files.createDirectories(reportDirectory.toPath());
    ReportFiles.write(report, directory);
    Sarif.write(report, sources, directory.resolve(Sarif.FILE));

    ReportText.of(report)
        .lines()
        .forEach(report.findings().isEmpty() ? getLog()::info : getLog()::warn);
    report.findings().forEach(finding -> sources.line(finding).ifPresent(getLog()::error));
    if (!report.findings().isEmpty()) {
      throw new MojoFailureException("Interlock's findings: "
          + report.findings().size() + ". See " + directory.resolve(ReportFiles.HTML)
          + ", or accept them with -Dinterlock.updateBaseline.");
    }
    if (!result.unreadable().isEmpty()) {
      throw new IOException(result.unreadable().get(0));
    }
  }

  private Report withoutKnown(Report report) throws IOException {
    Path file = baseline.toPath();
    if (!Files.exists(file) && (!updateBaseline || report.findings().isEmpty())) {
      return report;
    }
    Baseline known = updateBaseline
        ? Baseline.update(file, Baseline.Source.CHECK, report.findings())
        : Baseline.read(file, Baseline.Source.CHECK);
    Baseline.Filtered filtered = known.filter(report.findings());
    return report.withFindings(filtered.fresh()).toBuilder()
        .note(filtered.describe(file))
        .build();
  }
}
