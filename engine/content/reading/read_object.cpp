#include "content/reading/read_object.h"

#include "content/diff.h"

namespace dw {
namespace {

using namespace types;

bool is_exclusive(const ComponentRules& rules) { return rules.role == Role::Body || rules.role == Role::Ghost; }

bool excludes(const ComponentRules& one, const ComponentRules& other) {
  const std::set roles{one.role, other.role};
  return (is_exclusive(one) && is_exclusive(other)) || roles == std::set{Role::Surface, Role::Ghost};
}

TypeInfo header_keys(bool is_for_templates) {
  using Self = ObjectHeader;
  const Type<Self> own =
      is_for_templates
          ? key("limit", &Self::limit, whole_number({1, kMaxSpawnedPerPlace}), "Limit",
                "How many can exist. One more replaces the oldest.")
          : record<Self>({
                key("parent", &Self::parent, reference("object"), "Parent", "The object whose frame this one is in."),
                unread_key<Self>("prefab", reference("prefab"), "Prefab",
                                 "It is a copy of this, and holds its objects."),
                unread_key<Self>(
                    "overrides", Type<bool>{{.keywords = {{"type", "object"}, {"x-kind", "overrides"}}}}, "Overrides",
                    "By the id of an object of its prefab: the keys that differ, or null to leave it out."),
                keys_of(&Self::transform, position_key("Metres, in its parent's frame or the place's.")),
            });
  return record<Self>(
             {
                 required(key("id", &Self::id, id(), "Id", "Unique among the world's objects, templates and items.")),
                 own,
                 keys_of(&Self::transform, rotation_and_scale_keys()),
                 key("visible", &Self::visible, flag(), "Visible",
                     "Off leaves only its collision, and its descendants'."),
                 is_for_templates ? record<Self>({})
                                  : key("dynamic", &Self::is_dynamic, flag(), "Dynamic",
                                        "Lets scripts move, hide and recolour it. One with a script always is."),
                 key("footsteps", &Self::footsteps, footsteps_type(), "Footsteps",
                     "What walking on it, and on its descendants, sounds like."),
             })
      .info;
}

}  // namespace

struct ObjectReader::Looks {
  Form form;
  std::vector<Piece> parts;
  std::optional<Solidity> solidity;
  std::optional<Light> light;
  std::optional<Animation> animation;
  std::optional<Sound> sound;

  static TypeInfo keys() {
    return record<Looks>(
               {
                   keys_of(&Looks::form, Form::keys(true)),
                   key("parts", &Looks::parts, parts_type(kMaxPartsPerObject), "Parts",
                       "Further shapes and models, in the object's frame."),
                   key("collision", &Looks::solidity,
                       choice<Solidity>("collision", kSolidities).with("default", R"("mesh")"), "Collision",
                       "Its true form, the bounds of each part, or none. Only scenery, platforms and doors can block."),
                   key("light", &Looks::light, Light::type()),
                   key("animation", &Looks::animation, Animation::type()),
                   key("sound", &Looks::sound, Sound::type()),
               })
        .info;
  }

  void give_to(const Owner& owner) && {
    Object& object = owner.object;
    const Mat44 stretch = owner.frame.stretch();
    object.pieces = std::move(parts);
    if (std::optional<Piece> own = form.piece()) object.pieces.insert(object.pieces.begin(), *std::move(own));
    for (Piece& piece : object.pieces) piece.transform = stretch * piece.transform;
    if (light) light = light->placed(stretch);
    if (animation) animation->fit(owner.frame);
    object.light = light;
    object.animation = animation;
    object.sound = sound;
  }
};

const ObjectReader& ObjectReader::for_objects() {
  static const ObjectReader reader(false);
  return reader;
}

const ObjectReader& ObjectReader::for_templates() {
  static const ObjectReader reader(true);
  return reader;
}

ObjectReader::ObjectReader(bool is_for_templates)
    : header_(header_keys(is_for_templates)),
      looks_(Looks::keys()),
      all_(is_for_templates ? TypeInfo{"template", "Template", "An object that effects and scripts spawn."}
                            : TypeInfo{"object", "Object", "Something in a place. It has at most one role."}) {
  all_.embed(header_, {});
  all_.embed(looks_, {});
  if (!is_for_templates) all_.embed(interactive_.emplace(Interactive::keys()).info, {});
  Components::for_each_kind([&]<class Kind> {
    if constexpr (requires { Kind::declare(); }) add_kind(Kind::declare(), is_for_templates);
  });
  all_.keywords["dependentSchemas"] = describe_rules();
}

template <class Kind>
void ObjectReader::add_kind(Declaration<Kind> declared, bool is_for_templates) {
  const ComponentRules& rules = declared.rules;
  if (is_for_templates && !rules.fits_templates) return;
  TypeInfo& info = declared.type.info;
  if (is_for_templates) {
    std::erase_if(info.keys, [&](const KeyInfo& key) { return key.name == rules.not_in_templates; });
    std::erase(info.key_names, rules.not_in_templates);
  } else if (!rules.preset.empty()) {
    info.keywords["x-preset"] = *parse_json(rules.preset);
  }
  constexpr std::string_view kRoles[] = {"none", "body", "ghost", "surface"};
  info.keywords["x-role"] = kRoles[std::to_underlying(rules.role)];
  const auto type = std::make_shared<const TypeInfo>(std::move(info));
  all_.add_key({rules.key, type});

  kinds_.push_back(
      {rules, [type, rules](const Field& field, const Owner& owner, uint32_t index, Components& components) {
         std::vector<Kind>& list = components.edit<Kind>();
         if (list.size() == rules.limit_per_place) {
           field.reject(concat("a place holds at most ", list.size(), " ", rules.plural));
         }
         Kind& component = list.emplace_back(Kind{.object = index});
         type->read(field, &component);
         if constexpr (requires { component.attach(owner); }) {
           if (field.ok()) component.attach(owner);
         }
       }});
}

json::object ObjectReader::describe_rules() const {
  json::object all =
      parse_json(R"({"overrides": {"required": ["prefab"]}, "shape": {"propertyNames": {"not": {"enum": ["model"]}}},
      "animation": {"if": {"properties": {"animation": {"anyOf": [{"required": ["clip"]}, {"required": ["node"]}]}}},
                    "then": {"required": ["model"]}}})")
          ->get_object();
  for (auto kind = kinds_.begin(); kind != kinds_.end(); ++kind) {
    const ComponentRules& rules = kind->rules;
    json::object& schema = (all[rules.key] = *parse_json(rules.owner_schema)).get_object();
    json::array excluded;
    for (auto later = kind + 1; later != kinds_.end(); ++later) {
      if (excludes(rules, later->rules)) excluded.emplace_back(later->rules.key);
    }
    if (!rules.is_interactive) excluded.insert(excluded.end(), {"dialogue", "interactions"});
    if (!excluded.empty()) schema["propertyNames"].emplace_object()["not"].emplace_object()["enum"] = excluded;
    if (rules.role == Role::Ghost) schema["properties"] = *parse_json(R"({"collision": {"const": "none"}})");
    if (!rules.needs_pieces) continue;
    schema["anyOf"] = *parse_json(R"([{"required": ["shape"]}, {"required": ["model"]},
                                      {"required": ["parts"], "properties": {"parts": {"minItems": 1}}}])");
  }
  return all;
}

ObjectHeader ObjectReader::read_header(const Field& field) const {
  ObjectHeader header;
  header_.read_keys(field.with_keys(all_.key_names), &header);
  header.is_dynamic |= static_cast<bool>(field["script"]);
  for (auto kind = kinds_.begin(); kind != kinds_.end(); ++kind) {
    const Field component = field[kind->rules.key];
    if (!component) continue;
    for (auto earlier = kinds_.begin(); earlier != kind; ++earlier) {
      if (field[earlier->rules.key] && excludes(earlier->rules, kind->rules)) {
        component.reject(concat("cannot stand beside ", quote(earlier->rules.key)));
      }
    }
    if (is_exclusive(kind->rules)) header.role = &kind->rules;
  }
  return header;
}

Solidity ObjectReader::read_body(const Field& field, const ObjectHeader& header, const Owner& owner, uint32_t index,
                                 Components& components) const {
  ReadScope& scope = field.scope();
  scope.model = nullptr;
  scope.named.clear();
  scope.speaker.reset();

  Looks looks;
  looks_.read_keys(field, &looks);
  const Solidity solidity = looks.solidity.value_or(header.is(Role::Ghost) ? Solidity::None : Solidity::Mesh);
  scope.loop = looks.animation ? looks.animation->clip : std::nullopt;
  std::move(looks).give_to(owner);
  if (field["door"]["node"] && field["animation"]) field["animation"].reject("cannot stand beside a door's \"node\"");

  for (const ComponentKind& kind : kinds_) {
    const Field component = field[kind.rules.key];
    if (!component) continue;
    kind.add(component, owner, index, components);
    if (kind.rules.is_fixed && (header.role || header.is_dynamic || owner.object.carrier || owner.object.animation)) {
      component.reject("cannot move: its object can have no role, animation or script, and be inside none that has");
    }
    if (kind.rules.needs_pieces && !bounds_of(owner.object.pieces).IsValid()) {
      component.reject("needs the object to have a \"shape\", a \"model\" or \"parts\"");
    }
  }

  if (header.role) {
    const std::string one = concat(header.role->key == "npc" ? "an " : "a ", header.role->key);
    if (header.is(Role::Ghost) && solidity != Solidity::None) field["collision"].reject(one + " cannot be solid");
    for (const std::string_view key : {"interactions", "dialogue"}) {
      if (!header.role->is_interactive && field[key]) field[key].reject(one + " can have none");
    }
  }
  if (interactive_) {
    Interactive interactive = interactive_->read(field);
    interactive.object = index;
    if (!interactive.interactions.empty()) components.edit<Interactive>().push_back(std::move(interactive));
  }
  owner.object.fingerprint = fingerprint_of(field.value(), owner.object, owner.frame.stretch(), scope.named);
  return solidity;
}

}  // namespace dw
