package dev.servelens.internal.cli;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.kv.KvPredictions;
import dev.servelens.internal.kv.KvReport;
import dev.servelens.internal.kv.predict.CapacityPredictor;
import dev.servelens.internal.kv.predict.Deployment;
import dev.servelens.internal.kv.predict.Knob;
import dev.servelens.internal.kv.predict.ModelConfig;
import dev.servelens.internal.kv.predict.StudyCheck;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

  @Spec
  void addFlags(CommandSpec command) {
    KvFlags.addTo(command);
  }

  @Override
  public Integer call() {
    output.print(document(KvFlags.read(output.command.commandLine().getCommandSpec())));
    return Main.DONE;
  }

  private Document document(Deployment server) {
    if (config == null) {
      if (paths.isEmpty() || vary != null || !server.values().isEmpty()) {
        throw new InputException(Message.of("kv.option.no_config"));
      }
      return new KvReport(study.load(paths)).document();
    }
    ModelConfig model = ModelConfig.read(config);
    if (paths.isEmpty() && !(study.settings.isEmpty() && study.where.isEmpty())) {
      throw new InputException(Message.of("kv.option.no_study"));
    }
    if (vary != null) {
      String[] parts = vary.split("=", 2);
      if (parts.length < 2 || !paths.isEmpty()) {
        throw new InputException(Message.of("kv.option.vary"));
      }
      return KvPredictions.sweep(
          model, server, Knob.named(parts[0]), List.of(parts[1].split(",", -1)));
    }
    return paths.isEmpty()
        ? KvPredictions.of(CapacityPredictor.predict(model, server))
        : KvPredictions.of(StudyCheck.of(study.load(paths), model, server));
  }
}
