# Reads a dagitty model from standard input, and prints the best time of a task and its results as JSON.
suppressMessages(library(dagitty))
graph <- dagitty(paste(readLines(file("stdin"), warn = FALSE), collapse = "\n"))
task <- commandArgs(TRUE)[1]
if (task %in% c("cis", "cis.chisq")) data <- read.csv(commandArgs(TRUE)[2], stringsAsFactors = TRUE)
run <- function() {
  switch(task,
    minimal = impliedConditionalIndependencies(graph, max.results = Inf),
    total = , direct = adjustmentSets(graph, effect = task),
    all = , canonical = adjustmentSets(graph, type = task),
    instruments = instrumentalVariables(graph),
    cis = , cis.chisq = list(localTests(graph, data, type = task)$p.value),
    mag = list(toMAG(graph)),
    dags = equivalentDAGs(graph, n = 100)
  )
}
times <- c()
while (length(times) < 5 && sum(times) < 2) {
  started <- Sys.time()
  found <- run()
  times <- c(times, as.numeric(Sys.time() - started, units = "secs"))
}
results <- lapply(unname(unclass(found)), function(one) as.character(unlist(one, use.names = FALSE)))
cat(jsonlite::toJSON(list(seconds = jsonlite::unbox(min(times)), results = results), digits = 8))
