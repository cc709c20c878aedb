package dev.servelens.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which of a folder's fields and names are a configuration, a workload, or nothing. */
class RolesTest {
  private Folder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new Folder(root);
  }

  private List<String> configurations() {
    return folder.read().configurations().stream().map(ServerConfig::name).toList();
  }

  private static String result(int users, int speed, String more) {
    return "{\"concurrency\": %d, \"output_tps\": %d, \"ttft_ms\": %d%s}"
        .formatted(users, speed, speed / 7, more);
  }

  @Test
  void aContextThatOneServerIsTakenThroughIsAWorkload() {
    folder.with(
        "t.csv",
        "engine,context,output_tps\nvllm,2048,91\nvllm,8192,77\nsglang,2048,95\nsglang,8192,70\n");
    assertThat(configurations()).containsExactlyInAnyOrder("vllm", "sglang");
  }

  @Test
  void aContextThatEachServerHasToItselfIsALimit() {
    folder.with("t.csv", "engine,context,output_tps\nvllm,2048,91\nsglang,8192,70\n");
    assertThat(folder.setting("arg.context_limit")).containsExactly("2048", "8192");
  }

  @Test
  void aNumberThatClimbsWithEachLadderSplitsNothing() {
    folder.with("oak.csv", "sent,concurrency,output_tps\n5,1,50\n10,2,96\n20,4,180\n");
    folder.with("elm.csv", "sent,concurrency,output_tps\n9,1,58\n18,2,111\n36,4,207\n");
    assertThat(configurations()).containsExactlyInAnyOrder("oak", "elm");
  }

  @Test
  void aFieldIsKnownByItsValues() {
    folder.with(
        "t.csv", "box,cache_kind,concurrency,output_tps\nL40S,q8_0,4,210\nA100,f16,4,330\n");
    assertThat(folder.setting("hardware")).containsExactly("L40S", "A100");
    assertThat(folder.setting("kv_cache_dtype")).containsExactly("q8_0", "f16");
  }

  @Test
  void aColumnOfModelsMayListPrecisions() {
    folder.with("t.csv", "model,concurrency,output_tps\nBF16,4,210\nQ5_K_S,4,330\n");
    assertThat(folder.setting("quantization")).containsExactly("bf16", "q5_k_s");
    assertThat(folder.setting("model")).containsOnly("-");
  }

  @Test
  void headingsThatNameRequestsAreWorkloads() {
    String table = "\n\n| concurrency | output tok/s |\n|---|---|\n| 2 | %d |\n| 6 | %d |\n\n";
    folder.with(
        "notes.md",
        "## Translation keeps scaling to the end"
            + table.formatted(140, 390)
            + "## Coding stalls much earlier than that"
            + table.formatted(120, 205));
    assertThat(folder.setting("workload"))
        .containsExactly("Translation", "Translation", "Coding", "Coding");
    assertThat(configurations()).hasSize(1);
  }

  @Test
  void notesNamedAfterModelsTellOfThem() {
    String note = "| concurrency | output tok/s |\n|---|---|\n| 2 | %d |\n| 6 | %d |\n";
    folder
        .with("Granite-3.1-8B-tidy.md", note.formatted(140, 390))
        .with("OLMo-2-13B.md", note.formatted(90, 260));
    assertThat(folder.setting("model")).containsOnly("Granite-3.1-8B-tidy", "OLMo-2-13B");
  }

  @Test
  void aScriptSaysWhatTheNumbersInNamesAre() {
    String row = "output_tps,ttft_ms\n%d,40\n";
    folder.with("drive.py", "# bench\nsave(f\"out/{isl}+{concurrency}+{tp_size}.csv\")\n");
    folder.with("out/700+3+2.csv", row.formatted(150)).with("out/900+3+4.csv", row.formatted(170));
    assertThat(folder.setting("input_len")).containsExactly("700", "900");
    assertThat(folder.setting("tp")).containsExactly("2", "4");
    assertThat(folder.setting("concurrency")).containsOnly("3");
  }

  @Test
  void aScriptThatARunBeliesSaysNothing() {
    folder.with("bench.sh", "client --out \"out/${concurrency}_${tp}.json\"\n");
    folder.with("out/3_2.json", result(12, 150, "")).with("out/5_4.json", result(12, 170, ""));
    assertThat(folder.setting("tp")).containsOnly("-");
  }

  @Test
  void aFolderOfOneServerIsCompletedFromItsFiles() {
    folder
        .with("oak/c2.json", result(2, 100, ", \"max_num_seqs\": 48"))
        .with("oak/c4.json", result(4, 190, ""));
    folder
        .with("elm/c2.json", result(2, 111, ", \"max_num_seqs\": 96"))
        .with("elm/c4.json", result(4, 222, ""));
    assertThat(folder.setting("max_num_seqs")).containsExactly("96", "96", "48", "48");
  }

  @Test
  void aRecipeSpeaksForTheRowsOfItsName() {
    folder.with("deploy/lean.yaml", "max_model_len: 3072\nextra:\n  - --kv-cache-dtype\n  - fp8\n");
    folder.with(
        "README.md", "| config | output tok/s |\n|---|---|\n| lean | 412 |\n| roomy | 377 |\n");
    assertThat(folder.setting("kv_cache_dtype")).containsExactly("fp8", "-");
  }

  @Test
  void aGpuThatTwoSourcesSpellIsOne() {
    folder
        .with("a/c2.json", result(2, 100, ", \"gpu\": \"NVIDIA L40S 48GB\""))
        .with("l40s/c4.json", result(4, 190, ""));
    assertThat(folder.setting("hardware")).containsOnly("NVIDIA L40S 48GB");
  }

  @Test
  void namesLoseAsidesOnlyWhileTheyDiffer() {
    String first = "<b>Two replicas behind a proxy</b> (warm disks)";
    String second = "One replica on the big box (old driver)";
    String third = "One replica on the big box (new driver)";
    assertThat(ShortNames.of(List.of(first, second, third)).values())
        .containsExactlyInAnyOrder("Two replicas behind a proxy", second, third);
  }

  @Test
  void sweepsOverOtherLoadsAreOneLadderAndOverTheSameAreRivals() {
    String table = "\n\n| concurrency | output tok/s |\n|---|---|\n| %d | %d |\n| %d | %d |\n\n";
    String first = "## Gentle sweep" + table.formatted(2, 140, 6, 390) + "## Harsh sweep";
    folder.with("notes.md", first + table.formatted(40, 910, 80, 990));
    assertThat(configurations()).hasSize(1);
    folder.with("notes.md", first + table.formatted(2, 150, 6, 420));
    assertThat(configurations()).hasSize(2);
  }
}
