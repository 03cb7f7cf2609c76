-- Arguments: "write" or "read", then a token for each campaign. Hits and heals alternate, so no sheet grows.
local requests, sent = {}, 0

function init(args)
  local bodies = {
    '{"kind":"hit","character":"ana","location":"chest","damage":1}',
    '{"kind":"heal","character":"ana","location":"chest","hp":5}',
  }
  for _, body in ipairs(bodies) do
    for n = 2, #args do
      local campaign = "/campaigns/load-" .. args[n]:match("^%d+")
      local headers = { ["Authorization"] = "Bearer " .. args[n]:match(":(.*)"), ["Content-Type"] = "application/json" }
      if args[1] == "write" then
        table.insert(requests, wrk.format("POST", campaign .. "/entries", headers, body))
      else
        table.insert(requests, wrk.format("GET", campaign .. "/characters/ana", headers))
      end
    end
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
