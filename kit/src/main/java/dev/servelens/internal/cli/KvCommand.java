package dev.servelens.internal.cli;

import dev.servelens.KvCalculator;
import dev.servelens.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "kv",
    description =
        "KV-cache capacity: predicted from a model's config.json, read from a study's logs, or one checked against the other.",
    customSynopsis = {
      "servelens kv --config FILE (--kv-cache-gib GIB | --gpu-gib GIB | --tokens N) [OPTIONS]",
      "       servelens kv PATH... [--config FILE] [OPTIONS]"
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens kv --config config.json --engine vllm --kv-cache-gib 28.2 --tp 2",
      "  servelens kv --config config.json --kv-cache-gib 40 --vary kv_cache_dtype=auto,fp8",
      "  servelens kv --config config.json --engine llama.cpp --tokens 32768 --kv-cache-dtype q8_0",
      "  servelens kv data/h200-token-budget"
    })
final class KvCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..*",
      paramLabel = "PATH",
      description = "A study whose logs state capacities.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A Hugging Face config.json, or the model's folder.")
  @Nullable Path config;

  @Option(
      names = "--vary",
      paramLabel = "NAME=A,B",
      description = "A row for each of these values of one setting.")
  @Nullable String vary;

  @Mixin StudyOptions study;
  @Mixin OutputOptions output;

  private @Nullable CommandSpec command;

  @Spec
  void addFlags(CommandSpec spec) {
    command = spec;
    KvFlags.addTo(spec);
  }

  @Override
  public Integer call() {
    output.print(result(KvFlags.read(Objects.requireNonNull(command))));
    return Main.DONE;
  }

  private Result result(Map<String, String> server) {
    if (config == null) {
      if (paths.isEmpty() || vary != null || !server.isEmpty()) {
        throw new BadCall(Phrase.of("cli.no_config"));
      }
      return study.load(paths).kvCapacity();
    }
    KvCalculator model = KvCalculator.of(config.toString());
    for (Map.Entry<String, String> flag : server.entrySet()) {
      model = model.set(flag.getKey(), flag.getValue());
    }
    if (paths.isEmpty() && !(study.settings.isEmpty() && study.where.isEmpty())) {
      throw new BadCall(Phrase.of("cli.no_study"));
    }
    if (vary != null) {
      String[] parts = vary.split("=", 2);
      if (parts.length < 2 || !paths.isEmpty()) {
        throw new BadCall(Phrase.of("cli.vary"));
      }
      return model.vary(parts[0], (Object[]) parts[1].split(",", -1));
    }
    return paths.isEmpty() ? model.predict() : model.check(study.load(paths));
  }
}
