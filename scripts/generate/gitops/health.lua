local status = obj.status or {}
local conditions = {}
for _, condition in ipairs(status.conditions or {}) do
  conditions[condition.type] = condition
end
local ready = conditions.Ready

if ready == nil or status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Bulkhead has not seen this spec yet." }
end
if ready.status == "True" then
  return { status = "Healthy", message = ready.message }
end
-- A Logging that only has collectors never gets further.
if ready.reason == "NoAggregator" then
  return { status = "Healthy", message = ready.message }
end

-- Degraded fails a sync that is under way, so it is not for what the next object of that sync may mend.
local passing = { Checking = true, Deploying = true, Waiting = true, NotWatched = true, Invalid = true }
for _, reason in ipairs({ "MissingOutput", "MissingSecret", "MissingLogging", "InvalidOutput" }) do
  passing[reason] = true
end
if passing[ready.reason] and conditions.Stalled == nil then
  return { status = "Progressing", message = ready.message }
end
return { status = "Degraded", message = ready.message }
