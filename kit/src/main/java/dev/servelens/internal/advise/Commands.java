package dev.servelens.internal.advise;

import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Sweep;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The shell commands that measure a point with the user's engine, or with vLLM if no file names
 * one.
 *
 * @param server empty when the benchmark needs no server, or the engine's flags are not known
 * @param byHand the varying settings that neither command carries
 */
public record Commands(String server, String benchmark, List<String> byHand) {
  static final String LLAMA_BENCH = "llama-bench";

  private static final Set<String> OFFLINE = Set.of(LLAMA_BENCH, "llama-batched-bench");
  private static final Set<Basis> SERVERS_OWN = Set.of(Basis.LOG, Basis.COMMAND);
  private static final int USUAL_PORT = 8000;

  static Commands of(Sweep sweep, Inputs point, List<Target> targets) {
    String engine =
        point.has(Setting.ENGINE) ? Values.text(point.get(Setting.ENGINE)) : Engines.VLLM;
    List<String> varying =
        sweep.factors().stream()
            .filter(factor -> factor.part() == Setting.Part.SERVER)
            .flatMap(factor -> factor.names().stream())
            .filter(point::has)
            .toList();
    Optional<Dialect> known = Dialect.of(engine);
    if (known.isEmpty()) {
      return new Commands("", BenchCommand.vllm(point, engine, USUAL_PORT, targets), varying);
    }
    Dialect dialect = known.get();
    ServerCommand server = new ServerCommand(engine, dialect, point, varying);
    List<String> unspelt =
        varying.stream().filter(name -> !dialect.flags().containsKey(name)).toList();
    if (OFFLINE.contains(sweep.scope().tool())) {
      return new Commands("", BenchCommand.offline(point, sweep.scope().tool(), server), unspelt);
    }
    Map<Boolean, List<String>> flags =
        unspelt.stream()
            .collect(Collectors.partitioningBy(name -> isServerFlag(sweep, engine, name)));
    String benchmark =
        engine.equals(Engines.SGLANG)
            ? BenchCommand.sglang(point)
            : BenchCommand.vllm(point, engine, dialect.port(), targets);
    return new Commands(
        server.text(flags.getOrDefault(true, List.of())),
        benchmark,
        flags.getOrDefault(false, List.of()));
  }

  /** Both commands, a line each. */
  public String lines() {
    return server.isEmpty() ? benchmark : server + "\n" + benchmark;
  }

  /** The logs of llama.cpp and Ollama name their settings otherwise than their flags. */
  private static boolean isServerFlag(Sweep sweep, String engine, String name) {
    boolean logsFlags = !engine.equals(Engines.LLAMA_CPP) && !engine.equals(Engines.OLLAMA);
    return logsFlags
        && !Setting.isCanonical(name)
        && !name.substring(Setting.ARG.length()).contains(".")
        && sweep.observations().stream()
            .flatMap(each -> each.runs().stream())
            .flatMap(run -> run.settings().entry(name).stream())
            .anyMatch(entry -> SERVERS_OWN.contains(entry.basis()));
  }
}
