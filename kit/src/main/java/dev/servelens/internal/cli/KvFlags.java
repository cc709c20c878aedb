package dev.servelens.internal.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A flag of the {@code kv} command for each setting that {@link KvCalculator#set} takes. */
final class KvFlags {
  /** A row for each: its name, its value's label, its help and, after a bar, its choices. */
  private static final String TABLE =
      """
      --engine                  ENGINE          vllm (default), sglang or llama.cpp. | vllm sglang llama.cpp
      --engine-version          VERSION         vLLM's version, which decides the count rule.
      --kv-cache-gib            GIB             KV memory per rank, as the log prints it; with --pp, one for each stage: 30.1,29.4.
      --tokens                  N               Find the memory that this capacity needs (llama.cpp's -c).
      --num-gpu-blocks-override N               vLLM: a fixed number of blocks, in place of memory.
      --gpu-gib                 GIB             The card's memory, from which the KV memory is worked out.
      --gpu-memory-utilization  SHARE           With --gpu-gib; SGLang's mem_fraction_static (default: 0.9; vLLM from 0.20: 0.92).
      --weights-gib             GIB             With --gpu-gib: the weights on one rank.
      --overhead-gib            GIB             With --gpu-gib: activation peak, non-torch memory and CUDA graphs, from a log.
      --tp                      N               Tensor-parallel size (default: 1).
      --pp                      N               Pipeline-parallel size (default: 1).
      --dcp                     N               vLLM: decode context-parallel size (default: 1).
      --dp                      N               SGLang: data-parallel size, with --dp-attention.
      --dp-attention            BOOL            SGLang: heads are divided by tp / dp.
      --kv-cache-dtype          DTYPE           auto (default), fp8, fp8_ds_mla; for llama.cpp f16, q8_0, q8_0/q4_0 and the like.
      --max-model-len           N               The context length (default: the model's).
      --max-num-batched-tokens  N               The token budget, which sliding layers pay for (default: 2048).
      --max-num-seqs            N               llama.cpp: slots (default: 1).
      --request-tokens          N               Also say how many requests of this length, prompt plus answer, fit.
      --block-size              N               Tokens in a block or page; prefer the one that the log prints.
      --spec-tokens             N               Draft tokens of speculative decoding (default: 0).
      --draft-layers            N               Attention layers that drafting adds (default: the model's MTP layers).
      --prefix-caching          BOOL            It matters to recurrent layers (default: false).
      --count-rule              RULE            What vLLM prints for a hybrid: share (to 0.20.0) or context (default). | share context plain
      --concurrent-batches      N               vLLM after 0.25: batches in flight, by which the budget is multiplied.
      --mamba-cache-mode        CACHE_MODE      vLLM: none, align or all. | none align all
      --mamba-ssm-cache-dtype   SSM_CACHE_DTYPE vLLM: the recurrent state's type (default: the model's). | auto float32 float16 bfloat16
      --swa-full-tokens-ratio   SHARE           SGLang: the sliding pool against the full one (default: 0.8).
      --ubatch                  N               llama.cpp: the physical batch (default: 512).
      --kv-unified              BOOL            llama.cpp: all slots share one cache.
      --swa-full                BOOL            llama.cpp: sliding layers keep the whole context.
      """;

  private static final List<Flag> FLAGS = TABLE.lines().map(KvFlags::flag).toList();

  /** Completion keeps one list of words for each label, so a flag with choices has its own. */
  private record Flag(String name, String label, String help, List<String> choices) {}

  private KvFlags() {}

  static void addTo(CommandSpec command) {
    for (Flag flag : FLAGS) {
      OptionSpec.Builder option =
          OptionSpec.builder(flag.name)
              .type(String.class)
              .paramLabel(flag.label)
              .description(flag.help);
      if (!flag.choices.isEmpty()) {
        option.completionCandidates(flag.choices);
      }
      if (flag.label.equals("BOOL")) {
        option.arity("0..1").fallbackValue("true");
      }
      command.addOption(option.build());
    }
  }

  /** The values that the command line gave, by flag. */
  static Map<String, String> read(CommandSpec command) {
    Map<String, String> given = new LinkedHashMap<>();
    for (Flag flag : FLAGS) {
      String value = command.findOption(flag.name).getValue();
      if (value != null) {
        given.put(flag.name, value);
      }
    }
    return given;
  }

  private static Flag flag(String row) {
    String[] halves = row.split(" \\| ", 2);
    String[] cells = halves[0].split(" +", 3);
    List<String> choices = halves.length > 1 ? List.of(halves[1].split(" ")) : List.of();
    return new Flag(cells[0], cells[1], cells[2], choices);
  }
}
