package dev.servelens.internal.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Version;
import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What {@code mvn package} makes runs the main job away from the checkout. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
  private static final String NAME = "servelens-" + Version.NUMBER;
  private static final Path TARGET = Shell.CHECKOUT.resolve("kit/target");

  @TempDir Path folder;

  @Test
  void theUnpackedArchiveRunsThroughALinkFromAnotherFolder() throws Exception {
    Path home = Files.createDirectory(folder.resolve("my tools"));
    assertThat(new Shell(home).run("tar", "xzf", TARGET.resolve(NAME + ".tar.gz")).status())
        .isZero();
    Path link =
        Files.createSymbolicLink(folder.resolve("sl"), Path.of("my tools", NAME, "servelens"));
    Path work = Files.createDirectory(folder.resolve("work"));
    Shell shell = new Shell(work).with("SERVELENS_CACHE", "");

    Fixtures.Outcome demo = shell.run(link, "demo");

    assertThat(demo.status()).as(demo.err()).isZero();
    assertReported(work);
    // Java 17 archives no class from a path with a blank, so the rest is tried after a move.
    Path moved = Files.move(home, folder.resolve("tools")).resolve(NAME).resolve("servelens");
    // With -Xshare:on Java refuses to start if the class-data archive does not fit.
    Fixtures.Outcome version =
        shell.with("JAVA_OPTS", "-Xshare:on -Xlog:class+load").run(moved, "--version");
    assertThat(version.out())
        .contains("cli.Main source: shared objects file", "servelens " + Version.NUMBER);
  }

  @Test
  void theRunnableJarNeedsNothingBesideIt() throws Exception {
    Fixtures.Outcome demo = new Shell(folder).jar("demo");
    assertThat(demo.status()).as(demo.err()).isZero();
    assertThat(demo.err()).doesNotContain("SLF4J", "Log4j", "Exception");
    assertReported(folder);
  }

  @Test
  void theZipHasAWindowsLauncherAndTheLicences() throws IOException {
    try (ZipFile zip = new ZipFile(TARGET.resolve(NAME + ".zip").toFile())) {
      assertThat(zip.stream().map(entry -> entry.getName().substring(NAME.length() + 1)))
          .contains("lib/servelens.jar", "LICENSE", "NOTICE", "notebooks/01-first-look.ipynb");
      byte[] launcher = zip.getInputStream(zip.getEntry(NAME + "/servelens.cmd")).readAllBytes();
      assertThat(new String(launcher, StandardCharsets.US_ASCII)).startsWith("@echo off\r\n");
    }
  }

  private static void assertReported(Path work) {
    Path report = work.resolve("servelens-demo/report");
    assertThat(report.resolve("report.xlsx")).isNotEmptyFile();
    assertThat(report.resolve("report.html"))
        .content(StandardCharsets.UTF_8)
        .contains("b2048-np32", "吞吐量");
  }
}
