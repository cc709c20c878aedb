package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.servelens.Servelens;
import dev.servelens.Study;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsumerTest {
  @Test
  void readsAStudyAndWritesItsReport(@TempDir Path folder) {
    Study study = Servelens.read(System.getProperty("study"));
    assertEquals(165, study.runs().rowCount());
    study.report().writeTo(folder.toString());
    assertTrue(Files.exists(folder.resolve("report.xlsx")));
  }

  @Test
  void sourcesAndJavadocAreInstalledBesideTheJar() {
    assertNotNull(getClass().getResource("/dev/servelens/Study.java"));
    assertNotNull(getClass().getResource("/dev.servelens/dev/servelens/Study.html"));
  }
}
