package dev.servelens.internal.read.terminal;

import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Overview;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The model and its parallelism, where all the server commands of a note agree on them. They are a
 * guess for a client's result that stands under none of those commands.
 */
final class OnlyServer {
  private static final Set<String> GUESSED =
      Set.of(Setting.MODEL, Setting.TP, Setting.DP, Setting.EP, Setting.PP);
  private static final Set<String> CLIENTS =
      Stream.of(Tool.VLLM, Tool.SGLANG, Tool.SGLANG_EVAL, Tool.SGLANG_ANY_EVAL, Tool.VLLM_EVAL)
          .map(Tool::id)
          .collect(Collectors.toSet());

  private final Settings agreed;

  OnlyServer(Collection<Typed> commands, Origin file) {
    Settings shared =
        Settings.shared(
            commands.stream().flatMap(command -> command.server(file).stream()).toList());
    agreed = shared.has(Setting.MODEL) ? shared : Settings.EMPTY;
  }

  BenchRun guessedFor(BenchRun run) {
    if (!CLIENTS.contains(run.tool()) || isOther(run)) {
      return run;
    }
    Settings.Builder settings = run.settings().toBuilder();
    agreed
        .only(GUESSED::contains)
        .entries()
        .forEach(
            (name, entry) ->
                settings.infer(name, entry.value(), Overview.MENTIONED, entry.origin()));
    return run.withSettings(settings.build());
  }

  private boolean isOther(BenchRun run) {
    return agreed.names().stream()
        .filter(name -> GUESSED.contains(name) || name.equals(Setting.ENGINE))
        .anyMatch(
            name ->
                run.settings()
                    .text(name)
                    .filter(own -> !Likeness.agree(name, own, agreed.text(name).orElse("")))
                    .isPresent());
  }
}
