package dev.servelens.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;

@Command(
    name = "completion",
    description = "Print a script that makes the Tab key complete commands, flags and table names.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens completion bash > ~/.local/share/bash-completion/completions/servelens",
      "  servelens completion zsh > ~/.servelens.zsh   (then source it in ~/.zshrc)",
      "  servelens completion fish > ~/.config/fish/completions/servelens.fish"
    })
final class CompletionCommand extends CallPart implements Callable<Integer> {
  /** The shells that there is a script for; bash and zsh share one. */
  enum Shell {
    BASH,
    ZSH,
    FISH
  }

  @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash (default), zsh or fish.")
  Shell shell = Shell.BASH;

  @Override
  public Integer call() {
    CommandSpec root = main.command;
    main.terminal().out().print(shell == Shell.FISH ? fish(root) : bash(root));
    return Main.DONE;
  }

  /** picocli offers an enum's constants in capitals, where the manual has lower case. */
  private static String bash(CommandSpec root) {
    return Pattern.compile("(?<=_args=\\()(?:\"[A-Z_]++\" ?)++")
        .matcher(AutoComplete.bash(root.name(), root.commandLine()))
        .replaceAll(values -> values.group().toLowerCase(Locale.ROOT));
  }

  private static String fish(CommandSpec root) {
    List<String> rules = new ArrayList<>();
    for (Map.Entry<String, CommandLine> command : root.subcommands().entrySet()) {
      CommandSpec spec = command.getValue().getCommandSpec();
      String name = command.getKey();
      rules.add(
          "-n __fish_use_subcommand -f -a " + name + about(spec.usageMessage().description()));
      String within = "-n '__fish_seen_subcommand_from " + name + "'";
      spec.options().stream()
          .filter(option -> !option.hidden())
          .forEach(option -> rules.add(within + flag(option)));
      spec.positionalParameters().stream()
          .filter(parameter -> parameter.completionCandidates() != null)
          .forEach(
              parameter -> rules.add(within + " -a " + words(parameter.completionCandidates())));
    }
    return rules.stream()
        .map(rule -> "complete -c servelens " + rule + "\n")
        .collect(Collectors.joining());
  }

  private static String flag(OptionSpec option) {
    StringBuilder rule = new StringBuilder();
    for (String name : option.names()) {
      rule.append(name.startsWith("--") ? " -l " + name.substring(2) : " -s " + name.substring(1));
    }
    if (option.arity().min() > 0) {
      rule.append(
          option.completionCandidates() == null
              ? " -r"
              : " -x -a " + words(option.completionCandidates()));
    }
    return rule + about(option.description());
  }

  private static String words(Iterable<String> candidates) {
    return quoted(String.join(" ", candidates).toLowerCase(Locale.ROOT));
  }

  private static String about(String[] description) {
    return " -d " + quoted(String.join(" ", description).split("\\.(?: |$)", 2)[0]);
  }

  private static String quoted(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
