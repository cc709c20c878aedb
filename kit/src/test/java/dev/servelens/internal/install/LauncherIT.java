package dev.servelens.internal.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.testing.Fixtures;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher in a checkout that has never been built. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  @TempDir Path folder;

  @Test
  void buildsWhatIsMissingAndLaterOnlyWhatIsStale() throws Exception {
    Path home = folder.resolve("fresh clone");
    Shell.copyFromCheckout(
        home, "servelens", "pom.xml", ".mvn", "kit/pom.xml", "kit/src/main", "data", "notebooks");
    Path launcher = home.resolve("servelens");
    Shell shell = new Shell(folder).with("SERVELENS_CACHE", "").with("SERVELENS_CDS", "off");

    Fixtures.Outcome first =
        shell.run(launcher, "table", "runs", "fresh clone/data/h200-token-budget", "--format=json");
    assertThat(first.err()).contains("building");
    assertThat(first.out().lines().filter(line -> line.startsWith("{")))
        .as(first.err())
        .hasSize(165);

    Shell.script(folder, "bin/mvn", "echo Maven was called; exit 1");
    shell.with("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    Path source = home.resolve("kit/src/main/java/dev/servelens/Study.java");
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
    assertThat(shell.run(launcher, "--version").status()).as("touched, but the same").isZero();

    Files.writeString(source, "\n", StandardOpenOption.APPEND);
    Fixtures.Outcome stale = shell.run(launcher, "--version");
    assertThat(stale.err()).contains("Maven was called", "the build failed");
    assertThat(stale.status()).isEqualTo(2);
  }

  @Test
  void refusesAnOldJava() throws Exception {
    Shell.copyFromCheckout(folder, "servelens", "pom.xml", "kit/pom.xml", "kit/src/main/resources");
    Shell.script(folder, "jdk/bin/java", "echo java.base@11.0.2");
    Fixtures.Outcome outcome =
        new Shell(folder)
            .with("SERVELENS_CACHE", "")
            .with("JAVA_HOME", folder.resolve("jdk"))
            .run(folder.resolve("servelens"));
    assertThat(outcome.err()).contains("not Java 17 or newer");
    assertThat(outcome.status()).isEqualTo(2);
  }
}
