package dev.servelens.internal.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.Language;
import dev.servelens.internal.cli.BadCall;
import dev.servelens.internal.cli.JupyterHome;
import dev.servelens.internal.cli.Phrase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Installing Jupyter, with scripts that stand in for the tools. */
@DisabledOnOs(OS.WINDOWS)
class JupyterHomeTest {
  private static final String KERNELS = "share/jupyter/kernels/java";

  @TempDir Path folder;

  private JupyterHome home() {
    return new JupyterHome(
        Map.of("PATH", folder.resolve("bin").toString(), "SERVELENS_CACHE", folder.toString()));
  }

  private void tool(String name, Path prefix) throws IOException {
    Path kernels = prefix.resolve(KERNELS);
    Shell.script(
        folder,
        "bin/" + name,
        "echo \"$@\" >>'%s/calls'; mkdir -p '%s'; : >'%2$s/ijava-1.4.0.jar'"
            .formatted(folder, kernels));
  }

  @ParameterizedTest
  @CsvSource({"micromamba, env", "mamba, env", "conda, env", "pixi, env/.pixi/envs/default"})
  void installsOnceFromCondaForge(String name, String place) throws IOException {
    Path prefix = folder.resolve("jupyter").resolve(place);
    tool(name, prefix);
    List<Phrase> said = new ArrayList<>();

    assertThat(home().prepare(said::add)).isEqualTo(prefix);
    assertThat(home().prepare(said::add)).isEqualTo(prefix);

    assertThat(said).hasSize(1);
    assertThat(folder.resolve("calls"))
        .content()
        .containsOnlyOnce("--channel conda-forge")
        .containsOnlyOnce("ijava");
  }

  @Test
  void withoutAToolItSaysHowToGetOne() throws IOException {
    assertThat(home().isAvailable()).isFalse();
    assertThat(refusal()).contains("micromamba, mamba, conda or pixi", "Install one");
  }

  @Test
  void aFailedInstallationIsExplainedAndMadeAgain() throws IOException {
    Path prefix = folder.resolve("jupyter/env");
    Shell.script(
        folder,
        "bin/conda",
        "mkdir -p '%s'; : >'%1$s/half'; echo no route >&2; exit 1".formatted(prefix));
    assertThat(refusal()).contains("no route", "install.log");

    tool("conda", prefix);
    assertThat(home().prepare(message -> {})).isEqualTo(prefix);
    assertThat(prefix.resolve("half")).doesNotExist();
  }

  private String refusal() {
    return org.junit.jupiter.api.Assertions.assertThrows(
            BadCall.class, () -> home().prepare(message -> {}))
        .problem()
        .in(Language.ENGLISH);
  }
}
